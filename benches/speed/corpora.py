"""Fetches the source trees, once, and makes the edits that are timed."""

import itertools
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from contenders import REPOSITORY, Symbol

GO = "go-nocgo=1.26.3"
WHEELS = ["sympy==1.13.3", "transformers==4.46.3"]
NPM_PACKAGE = "three@0.170.0"

HUB_FILE = "django/db/models/query.py"


def cached(folder: Path, fetch: Callable[[Path], None]) -> Path:
    """A fetch that was cut short leaves nothing under the final name."""
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        fetch(partial)
        partial.rename(folder)
    return folder


def call(*words: str | Path) -> None:
    subprocess.run(words, check=True, stdout=sys.stderr)


def fetch_django(folder: Path) -> None:
    call(REPOSITORY / "benches/accuracy/fetch-corpus", "django", folder)


def fetch_additions(folder: Path) -> None:
    """What makes Django's tree about ten times as long."""
    downloads = folder / "downloads"
    conda = ["micromamba", "create", "-y", "-q", "--no-deps", "--override-channels", "-c", "conda-forge"]
    call(*conda, "--root-prefix", downloads / "mamba", "--prefix", downloads / "go", GO, GO.replace("-nocgo", ""))
    for part in ("src", "test"):
        shutil.copytree(downloads / "go/go" / part, folder / "go" / part)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--only-binary", ":all:"]
    call(*pip, "--target", folder / "python", *WHEELS)
    call("npm", "install", "--loglevel=error", "--no-audit", "--ignore-scripts", "--prefix", downloads, NPM_PACKAGE)
    for part in ("src", "examples"):
        shutil.copytree(downloads / "node_modules/three" / part, folder / "three" / part)
    shutil.rmtree(downloads)


def copy(root: Path, *trees: Path) -> Path:
    indexes = shutil.ignore_patterns(".callweave", ".codegraph", ".git")
    for tree in trees:
        shutil.copytree(tree, root, symlinks=True, ignore=indexes, dirs_exist_ok=True)
    return root


@dataclass(frozen=True)
class Edit:
    """Adds a line to the hub file. The line calls `QuerySet._fetch_all`, so that an answer can prove itself fresh."""

    title: str
    before: str
    line: str

    def apply(self, root: Path) -> str:
        """Returns a word that only the new line has."""
        path = root / HUB_FILE
        text = path.read_text()
        if self.before not in text:
            raise RuntimeError(f"{path} is not Django 5.1.4's")
        word = f"edit_{next(EDIT_NUMBERS)}_"
        path.write_text(text.replace(self.before, self.line.format(word) + self.before, 1))
        return word


EDIT_NUMBERS = itertools.count()
EDITS = [
    Edit("in a body", '        self._not_support_combined_queries("filter")\n', "        self._fetch_all()  # {}\n"),
    Edit("that adds a method", "    def exclude(self, ", "    def {}(self): self._fetch_all()\n"),
]


def called_by_edits(root: Path) -> Symbol:
    lines = (root / HUB_FILE).read_text().splitlines()
    return Symbol(HUB_FILE, lines.index("    def _fetch_all(self):") + 1, "_fetch_all")
