"""The jobs as they are done with callweave's tools. Each says whether it got all that it was after."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from answers import Effort, Place, bare, definitions_in, sites_in

from mcp import ClientSession


@dataclass
class Agent:
    session: ClientSession
    root: Path
    explored_sizes: list[int] = field(default_factory=list)

    async def ask(self, tool: str, **arguments: object) -> str:
        result = await self.session.call_tool(tool, arguments)
        text = "".join(part.text for part in result.content if part.type == "text")
        if result.is_error:
            raise RuntimeError(f"{tool} failed: {text}")
        if tool == "explore_code":
            self.explored_sizes.append(len(text.encode()))
        return text

    async def rename(self, effort: Effort, symbol: str, check: str) -> bool:
        """Edits the sites that are only possible too, since no one is there to judge them."""
        answer = effort.count(await self.ask("find_references", symbol=symbol))
        if totals := re.findall(r"limit (\d+) all", answer):
            answer = effort.count(await self.ask("find_references", symbol=symbol, limit=max(map(int, totals))))
        places = [definitions_in(answer)[0], *sites_in(answer)]
        if passes_renamed(self.root, bare(symbol), places[::2], check):
            raise RuntimeError(f"`{check}` passes with {symbol} half renamed, so it proves nothing")
        return passes_renamed(self.root, bare(symbol), places, check)

    async def find(self, effort: Effort, description: str, symbol: str) -> bool:
        """Reads the function by name if the first answer only names it."""
        answer = effort.count(await self.ask("explore_code", query=description))
        if not re.search(rf"(?<![\w.]){re.escape(symbol)} \(", answer):
            return False
        if not re.search(rf"^{re.escape(symbol)} \(", answer, re.MULTILINE):
            answer = effort.count(await self.ask("read_code", symbol=symbol))
        return bool(re.search(rf"^\d+\t.*\b{bare(symbol)}[(<]", answer, re.MULTILINE))

    async def follow(self, effort: Effort, chain: Sequence[str]) -> bool:
        answer = effort.count(await self.ask("explore_code", query=f"{chain[0]} {chain[-1]}"))
        steps = (rf"\b{bare(caller)} -> (\S+\.)?{bare(callee)}\b.*: \S" for caller, callee in pairwise(chain))
        return all(re.search(step, answer) for step in steps)


def passes_renamed(root: Path, name: str, places: Iterable[Place], check: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(root, Path(scratch) / root.name, ignore=shutil.ignore_patterns(".callweave"))
        for file, line in set(places):
            lines = (copy / file).read_text().split("\n")
            # An import's path may hold the name too.
            lines[line - 1] = re.sub(rf"(?<!/)\b{name}\b", f"{name}_renamed", lines[line - 1])
            (copy / file).write_text("\n".join(lines))
        with root.with_suffix(".log").open("w") as log:
            return subprocess.run(check, shell=True, cwd=copy, stdout=log, stderr=log, check=False).returncode == 0
