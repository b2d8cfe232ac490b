"""Splits text and identifiers into words."""

import re

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")


def split(text: str) -> list[str]:
    """`parseHTTPHeader_2` gives parse, http, header and 2."""
    return [word.lower() for word in WORD.findall(text)]
