"""Scores `callweave tests` against the functions that each test really ran, and prints a Markdown table."""

import argparse
import json
import os
import random
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

HERE = Path(__file__).resolve().parent
SEED = 1
SAMPLE = 150
FIRST = 10

# For each test, the functions that it ran, as FILE:LINE.
Ran = dict[str, list[str]]


def output(*words: str | Path, folder: Path, **environment: str) -> str:
    env = {**os.environ, **environment}
    return subprocess.run(words, cwd=folder, env=env, stdout=subprocess.PIPE, text=True, check=False).stdout


def with_pytest(root: Path, record: Path) -> Ran:
    pytest = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "record_calls", "-p", "no:cacheprovider"]
    output(*pytest, folder=root, PYTHONPATH=f"{root / 'src'}:{HERE}", RECORD_CALLS=str(record))
    return json.loads(record.read_text())


def with_go(root: Path, record: Path) -> Ran:
    """What the package's initialisation runs is taken off, as pytest's imports are."""
    binary, profile, ran = record.with_suffix(".test"), record.with_suffix(".cover"), {}
    output("go", "test", "-c", "-covermode=count", "-vet=off", "-o", binary, folder=root, CGO_ENABLED="0")

    def counts(test: str) -> dict[str, int]:
        output(binary, f"-test.run=^{test}$", f"-test.coverprofile={profile}", folder=root)
        blocks = (line.rsplit(" ", 1) for line in profile.read_text().splitlines()[1:])
        return {block: int(count) for block, count in blocks}

    idle = counts("")
    for test in output(binary, "-test.list=^(Test|Example)", folder=root).split():
        own = [f"{block} {count - idle[block]}\n" for block, count in counts(test).items()]
        profile.write_text("".join(["mode: count\n", *own]))
        shares = output("go", "tool", "cover", f"-func={profile}", folder=root)
        ran[test] = [place for place, share in re.findall(r"([^/\s]+\.go:\d+):\s+\S+\s+([\d.]+)%", shares) if float(share)]
    return ran


CORPORA: dict[str, Callable[[Path, Path], Ran]] = {"click-full": with_pytest, "pflag": with_go}


def tests_by_function(name: str, root: Path) -> dict[str, set[str]]:
    record = root.with_suffix(".json")
    if not record.exists():
        subprocess.run([HERE.parent / "accuracy/fetch-corpus", name, root], stdout=sys.stderr, check=True)
        record.write_text(json.dumps(CORPORA[name](root, record)))
    tests = defaultdict(set)
    for test, functions in json.loads(record.read_text()).items():
        for function in functions:
            tests[function].add(test)
    return tests


def score(callweave: Path, name: str, root: Path) -> str:
    truth = tests_by_function(name, root)
    output(callweave, "index", f"--root={root}", folder=root)
    sample = random.Random(SEED).sample(sorted(truth), SAMPLE)
    pairs = [(output(callweave, "tests", function, folder=root).splitlines(), truth[function]) for function in sample]
    recall = mean(len(ran.intersection(listed)) / len(ran) for listed, ran in pairs)
    first = [test in ran for listed, ran in pairs for test in listed[:FIRST]]
    excess = median(len(listed) / len(ran) for listed, ran in pairs)
    return f"| {name} | {len(sample)} | {recall:.2f} | {mean(first):.2f} | {excess:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("callweave", type=Path)
    parser.add_argument("work", type=Path, help="where corpora and their coverage are kept")
    options = parser.parse_args()
    print("| Corpus | Functions | Recall | Right among the first ten | Selected / ran, median |\n|---|---:|---:|---:|---:|")
    for name in CORPORA:
        print(score(options.callweave.resolve(), name, options.work.resolve() / name), flush=True)


if __name__ == "__main__":
    main()
