"""The rows for the search by description."""

import random
import re
from collections.abc import Iterator

from contenders import Callweave
from mcp_host import Call
from measuring import measure
from side_by_side import SEED, ask_all, spread
from table import Row, duration, size

DESCRIPTIONS = 200
# Many entries start alike, which would leave few different ones of eight words.
LEAD_IN = re.compile(r"^an? \w+ in Django [\d.]+,? (?:that|where|which) ")


def descriptions(ours: Callweave, words: int) -> list[str]:
    """The first words of seeded entries in Django's release notes, which read much as bug reports do."""
    notes = "".join(path.read_text() for path in sorted(ours.root.glob("docs/releases/[345].*.*.txt")))
    entries = re.findall(r"^\* (?:Fixed|Added|Restored) (.+?)(?: \(:ticket|\.$)", notes, re.MULTILINE | re.DOTALL)
    chosen = random.Random(SEED).sample(sorted(set(entries)), DESCRIPTIONS)
    plain = (re.sub(r":\w+:|[`~]", "", " ".join(entry.split())) for entry in chosen)
    return [" ".join(LEAD_IN.sub("", entry).split()[:words]) for entry in plain]


def warm_search(ours: Callweave) -> Iterator[Row]:
    ours.ensure_index()
    for tool, argument in (("query_symbol", "name"), ("explore_code", "query")):
        for words in (8, 16):
            times = ask_all(ours.server(), [Call(tool, {argument: text}) for text in descriptions(ours, words)])
            yield from spread(f"`{tool}`, up to {words} words", times, None)


def cost_of_words(ours: Callweave, repeats: int) -> Iterator[Row]:
    """`status` builds only the graph, so the `index` that follows it builds only the word index."""

    def once() -> tuple[float, float]:
        ours.drop_index()
        return measure(ours.command("status")).seconds, measure(ours.first_index()).seconds

    graph, words = sorted(once() for _ in range(repeats))[repeats // 2]
    yield Row("Time", duration, graph, words)
    graph, words = (sum(path.stat().st_size for path in ours.index_folder.glob(name)) for name in ("*.db", "*.words"))
    yield Row("On disk", size, graph, words)
