"""Grep, Glob and Read, with the arguments, defaults and limits that Claude Code gives its tools of those names."""

import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

GREP_LINES = 250
GLOB_FILES = 100
READ_LINES = 2000
LINE_LENGTH = 2000

DESCRIPTIONS = f"""\
Grep: Searches file contents with ripgrep, so with its regular expressions and git's ignore rules.
  pattern (required): the regular expression
  path: a file or folder to search, by default the repository
  glob: only files that match, such as "*.js" or "*.{{ts,tsx}}". Separate several by spaces. "!" negates
  type: only files of this ripgrep type, such as "py" or "rust"
  output_mode: "content" for matching lines, "files_with_matches" for paths (the default), or "count"
  -A, -B, -C: lines to show after, before or around each match, with "content"
  -n: line numbers, with "content" (default true)
  -o: only the matching parts of each line, with "content"
  -i: ignore case
  multiline: let the pattern span lines, and "." match a newline
  head_limit: the most lines or entries to give (default {GREP_LINES}, 0 for all)
  offset: lines or entries to skip first

Glob: Finds files by name, up to {GLOB_FILES}.
  pattern (required): such as "**/*.js" or "src/**/*.ts"
  path: the folder to search, by default the repository

Read: Reads a file, with line numbers.
  file_path (required): the file
  offset: the line to start at (default 1)
  limit: the number of lines (default {READ_LINES})"""

OUTPUT_MODES = {"content": [], "files_with_matches": ["--files-with-matches"], "count": ["--count"]}
FLAG_NAMES = {"-A": "after", "-B": "before", "-C": "context", "-n": "numbers", "-o": "only", "-i": "ignore_case"}


def inside(root: Path, path: str) -> Path:
    """The path relative to the root. The trial's log lies outside it."""
    full = (root / path).resolve()
    if not full.is_relative_to(root):
        raise ValueError(f"{path} is outside the repository")
    if not full.exists():
        raise ValueError(f"{path} does not exist")
    return full.relative_to(root)


def ripgrep(folder: Path, *words: str) -> list[str]:
    # The last glob wins, so the one for .git follows the caller's.
    command = ["rg", "--no-config", "--hidden", "--sort=path", *words, "--glob=!.git"]
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode > 1 and not done.stdout:
        raise ValueError(done.stderr.strip())
    return done.stdout.split("\n")[:-1]


def grep(
    root: Path,
    pattern: str,
    path: str = ".",
    glob: str = "",
    type: str = "",
    output_mode: str = "files_with_matches",
    after: int = 0,
    before: int = 0,
    context: int = 0,
    numbers: bool = True,
    only: bool = False,
    ignore_case: bool = False,
    multiline: bool = False,
    head_limit: int = GREP_LINES,
    offset: int = 0,
) -> str:
    if output_mode not in OUTPUT_MODES:
        raise ValueError(f"output_mode is one of {', '.join(OUTPUT_MODES)}")
    words = ["--max-columns=500", f"-A{after or context}", f"-B{before or context}", *OUTPUT_MODES[output_mode]]
    switches = {"-n": numbers, "-o": only, "-i": ignore_case, "-U": multiline, "--multiline-dotall": multiline}
    words += [switch for switch, is_on in switches.items() if is_on]
    # A comma separates globs too, except within braces.
    words += [f"--glob={one}" for one in re.findall(r"(?:\{[^}]*\}|[^\s,])+", glob)]
    if type:
        words.append(f"--type={type}")
    place = inside(root, path)
    lines = ripgrep(root, *words, f"--regexp={pattern}", *([str(place)] if place.parts else []))[offset:]
    if 0 < head_limit < len(lines):
        lines[head_limit:] = [f"({len(lines) - head_limit} more; continue with offset {offset + head_limit})"]
    return "\n".join(lines) or "No matches found"


def glob(root: Path, pattern: str, path: str = ".") -> str:
    place = inside(root, path)
    files = [str(place / file) for file in ripgrep(root / place, "--files", f"--glob={pattern}")]
    if len(files) > GLOB_FILES:
        files[GLOB_FILES:] = [f"({len(files) - GLOB_FILES} more; use a narrower path or pattern)"]
    return "\n".join(files) or "No files found"


def read(root: Path, file_path: str, offset: int = 1, limit: int = READ_LINES) -> str:
    lines = (root / inside(root, file_path)).read_text(errors="replace").removesuffix("\n").split("\n")
    first = max(offset, 1)
    shown = enumerate(lines[first - 1 :][:limit], first)
    return "\n".join(f"{number}\t{line[:LINE_LENGTH]}" for number, line in shown) or f"The file has {len(lines)} lines"


TOOLS: dict[str, Callable[..., str]] = {"Grep": grep, "Glob": glob, "Read": read}


def call(root: Path, tool: str, arguments: dict[str, Any]) -> str:
    """A mistake in the arguments gets a message, as it would from a real tool."""
    try:
        return TOOLS[tool](root, **{FLAG_NAMES.get(name, name): value for name, value in arguments.items()})
    except (OSError, TypeError, ValueError) as error:
        return f"Error: {error}"
