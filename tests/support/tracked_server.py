"""The fake server, with a child process. Both hold a lock for as long as they live, and each start is logged."""

import fcntl
import runpy
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv.pop())
with open(folder / "alive", "a") as alive:
    try:
        fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
        company = "alone"
    except BlockingIOError:
        company = "beside another"
    child = [sys.executable, "-c", "import time; time.sleep(600)"]
    subprocess.Popen(child, pass_fds=[alive.fileno()], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with open(folder / "starts", "a") as starts:
        starts.write(f"{company}\n")
    runpy.run_path(str(Path(__file__).with_name("fake_server.py")))
