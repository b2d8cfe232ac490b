"""Does each job both ways and prints the table. Fails if callweave leaves a job undone or takes over two calls."""

import argparse
import asyncio
import os
import subprocess
import sys
import tomllib
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median
from typing import Any

from answers import Effort, bare, definitions_in
from with_graph import Agent
from with_grep import Baseline

from mcp import ClientSession, StdioServerParameters, stdio_client

HERE = Path(__file__).resolve().parent
MOST_CALLS = 2


async def do_jobs(agent: Agent, jobs: dict[str, Any]) -> AsyncIterator[tuple[str, bool, Effort, Effort]]:
    baseline = Baseline(agent.root)
    for symbol in (jobs["method"], jobs["type"]):
        ours, theirs = Effort(), Effort()
        baseline.rename(theirs, bare(symbol))
        yield f"Rename `{symbol}`", await agent.rename(ours, symbol, jobs["check"]), ours, theirs
    for description, word, symbol in jobs["behaviours"]:
        ours, theirs = Effort(), Effort()
        baseline.find(theirs, word, definitions_in(await agent.ask("query_symbol", name=symbol))[0])
        yield f'Find "{description}"', await agent.find(ours, description, symbol), ours, theirs
    ours, theirs, chain = Effort(), Effort(), jobs["chain"]
    baseline.follow(theirs, [bare(symbol) for symbol in chain])
    yield f"Follow `{bare(chain[0])}` to `{bare(chain[-1])}`", await agent.follow(ours, chain), ours, theirs
    # These only add to the sample of sizes.
    for symbol in (jobs["method"], jobs["type"], *chain):
        await agent.ask("explore_code", query=symbol)


async def compare(callweave: str, work: Path, corpora: dict[str, Any]) -> bool:
    print("| Corpus | Job | Done | Calls | KB | Calls with rg | KB with rg |\n|---|---|---|---:|---:|---:|---:|")
    sizes, is_all_done = [], True
    for name, jobs in corpora.items():
        root = prepared(callweave, work / name)
        server = StdioServerParameters(command=callweave, args=["mcp"], cwd=root, env=dict(os.environ))
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            agent = Agent(session, root)
            async for title, is_done, ours, theirs in do_jobs(agent, jobs):
                figures = " | ".join(f"{effort.calls} | {effort.size / 1000:.1f}" for effort in (ours, theirs))
                print(f"| {name} | {title} | {'yes' if is_done else 'NO'} | {figures} |", flush=True)
                is_all_done &= is_done and ours.calls <= MOST_CALLS
            sizes += agent.explored_sizes
    print(f"\nThe median of {len(sizes)} `explore_code` answers is {median(sizes) / 1000:.1f} KB.")
    print("No model was in the loop: both sides are scripts.")
    return is_all_done


def prepared(callweave: str, root: Path) -> Path:
    if not (root / ".callweave").is_dir():
        subprocess.run([HERE.parent / "accuracy/fetch-corpus", root.name, root], stdout=sys.stderr, check=True)
    subprocess.run([callweave, "index", f"--root={root}"], stdout=subprocess.DEVNULL, check=True)
    return root


def main() -> int:
    corpora = tomllib.loads((HERE / "jobs.toml").read_text())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("callweave")
    parser.add_argument("work", type=Path, help="where corpora are kept, with the log of each one's last check")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(corpora)} [default: all]")
    options = parser.parse_args()
    if unknown := set(options.names) - set(corpora):
        parser.error(f"there are no jobs for {', '.join(sorted(unknown))}, only for {', '.join(corpora)}")
    chosen = {name: corpora[name] for name in options.names or corpora}
    return 0 if asyncio.run(compare(options.callweave, options.work, chosen)) else 1


if __name__ == "__main__":
    sys.exit(main())
