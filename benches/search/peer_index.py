"""Keeps a peer's index from one query to the next."""

import hashlib
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from scoring import git


def cached(peer: str, build: Callable[[Path], None]) -> Path:
    """A temporary folder that `build` has filled, once for each tree and each version of these scripts."""
    tree = git(Path.cwd(), "rev-parse", "HEAD:./").strip()
    if not tree.isalnum():
        sys.exit("run this in a git checkout")
    key = hashlib.sha256((tree + git(Path.cwd(), "diff", "HEAD")).encode())
    for script in (peer, "words.py", "scoring.py"):
        key.update(Path(__file__).with_name(script).read_bytes())
    folder = Path(tempfile.gettempdir(), f"callweave-{peer}-{key.hexdigest()[:16]}")
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            partial = Path(scratch, "index")
            partial.mkdir()
            build(partial)
            partial.rename(folder)
    return folder
