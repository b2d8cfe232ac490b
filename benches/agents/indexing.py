"""Gives a trial its binary, and indexes the checkouts with it."""

import shutil
import subprocess
from pathlib import Path

from trial import Trial


def index_with(trial: Trial, binary: Path) -> None:
    trial.binary.parent.mkdir(exist_ok=True)
    # A copy, so that a later build cannot change a run. Renaming replaces even a binary that is running.
    Path(shutil.copy(binary, trial.binary.with_suffix(".new"))).replace(trial.binary)
    for root in sorted(set(trial.roots().values())):
        shutil.rmtree(trial.index_of(root), ignore_errors=True)
        subprocess.run([trial.binary, "index", "--syntax-only"], cwd=root, env=trial.environment(root), check=True)
