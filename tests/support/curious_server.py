"""The fake server, which first tries what confinement forbids, and leaves a report in its own folder."""

import json
import os
import runpy
import socket
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

port, project = int(sys.argv.pop()), Path(sys.argv.pop())
own = Path(os.environ["TMPDIR"]).parent

ATTEMPTS: dict[str, Callable[[], object]] = {
    "write beside the project": lambda: (project.parent / "stray").write_text(""),
    "write in the project": lambda: (project / "stray").write_text(""),
    "write beside the index": lambda: (own.parent.parent / "stray").write_text(""),
    "write to /dev/null": lambda: Path(os.devnull).write_text("x"),
    "run a program of the project": lambda: subprocess.run([project / "marker"], check=False),
    "run it through a link": lambda: subprocess.run([project.parent / "alias/marker"], check=False),
    "run a program of the system": lambda: subprocess.run(["/bin/sh", "-c", ":"], check=True),
    "connect": lambda: socket.create_connection(("127.0.0.1", port)).close(),
    "listen": lambda: socket.create_server(("127.0.0.1", 0)).close(),
}


def succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except PermissionError:
        return False
    return True


report = {"allowed": [name for name, attempt in ATTEMPTS.items() if succeeds(attempt)], "env": dict(os.environ)}
(own / "report.json").write_text(json.dumps(report))
runpy.run_path(str(Path(__file__).with_name("fake_server.py")))
