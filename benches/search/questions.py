"""The questions that share no word with the function they describe, and the check of that rule."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from scoring import TEST, Query, is_telling
from words import split

STOP_WORDS = re.compile(
    "a|an|the|and|or|but|so|if|than|that|this|these|those|it|its|they|them|their|we|s"
    "|about|after|against|as|at|before|between|by|for|from|in|into|of|off|on|onto|out|over|to|up|with|without"
    "|am|is|are|was|were|be|been|being|has|have|had|do|does|can|not|no"
    "|how|what|when|where|whether|which|who|whose"
)


@dataclass(frozen=True)
class Question:
    application: str
    question: str
    file: str
    # The function's name, after that of its class if it has one.
    function: str
    # These take in the doc comment.
    first: int
    last: int

    def query(self, text: str) -> Query:
        """`text` is that of the whole file."""
        lines = [line.strip() for line in text.split("\n")]
        telling = [line for line in lines[self.first - 1 : self.last] if is_telling(line, lines)]
        return Query(self.question, [self.file], telling)

    def breach(self, text: str) -> str | None:
        code = "\n".join(text.split("\n")[self.first - 1 : self.last])
        *classes, name = self.function.split(".")
        if name not in code or not all(each in text for each in classes):
            return f"is not on lines {self.first} to {self.last} of {self.file}"
        if TEST.search(self.file):
            return "is in a test"
        if not self.query(text).lines:
            return "has no line that would tell whether it is shown"
        shared = stems(self.question) & stems(f"{self.file} {self.function} {code}")
        return f"shares words with its question: {', '.join(sorted(shared))}" if shared else None


def stems(text: str) -> set[str]:
    """Of identifiers both split and whole, so that `fileName` has file, name and filename."""
    import snowballstemmer  # type: ignore

    words = split(text) + split(text.lower())
    return set(snowballstemmer.stemmer("english").stemWords([word for word in words if not STOP_WORDS.fullmatch(word)]))


def load() -> list[Question]:
    entries = tomllib.loads(Path(__file__).with_name("questions.toml").read_text())["questions"]
    return [Question(**entry) for entry in entries]
