"""The rows that compare callweave on a large tree with callweave on Django."""

from collections.abc import Iterator
from pathlib import Path

from contenders import Callweave, parse_only
from corpora import EDITS
from measuring import folder_bytes
from side_by_side import ask_after_edits, first_index, spread
from table import Row, duration, size, whole


def scaling(small: Callweave, large: Callweave, parser: Path | None, repeats: int) -> Iterator[Row]:
    small_cost, large_cost = first_index(small, repeats), first_index(large, 1)
    small_lines, large_lines = small.parsed_lines(), large.parsed_lines()

    def per_million_lines(small_figure: float, large_figure: float) -> tuple[float, float]:
        return small_figure * 1e6 / small_lines, large_figure * 1e6 / large_lines

    yield Row("Lines parsed", whole, small_lines, large_lines)
    figures = [
        ("First `index --syntax-only`", duration, small_cost.seconds, large_cost.seconds),
        ("Peak memory", size, small_cost.peak_bytes, large_cost.peak_bytes),
        ("On disk", size, folder_bytes(small.index_folder), folder_bytes(large.index_folder)),
    ]
    if parser:
        floors = parse_only(parser, small).seconds, parse_only(parser, large).seconds
        figures.append(("Bare tree-sitter", duration, *floors))
    for title, unit, small_figure, large_figure in figures:
        yield Row(title, unit, small_figure, large_figure)
        yield Row("... for a million lines", unit, *per_million_lines(small_figure, large_figure))
    for edit in EDITS:
        times = ask_after_edits(small, edit), ask_after_edits(large, edit)
        yield from spread(f"Question right after an edit {edit.title}", *times)
