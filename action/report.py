"""The GitHub Action's one step. Nothing from the project or the inputs passes through a shell."""

import itertools
import json
import os
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

MARK = "<!-- callweave impact -->"
PAGE = 100


def callweave(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = ["callweave", *arguments, f"--base={os.environ['INPUT_BASE']}"]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)


def api(method: str, path: str, body: str | None = None) -> Any:
    url = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/issues/{path}"
    headers = {"Authorization": f"Bearer {os.environ['INPUT_TOKEN']}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps({"body": body}).encode()
    with urllib.request.urlopen(urllib.request.Request(url, data, headers, method=method), timeout=30) as response:
        return json.load(response)


def keep_comment(number: int, report: str) -> None:
    """Anyone can write the mark, so only a bot's comment counts as ours."""
    for page in itertools.count(1):
        comments = api("GET", f"{number}/comments?per_page={PAGE}&page={page}")
        for comment in comments:
            if comment["body"].startswith(MARK) and comment["user"]["type"] == "Bot":
                api("PATCH", f"comments/{comment['id']}", f"{MARK}\n{report}")
                return
        if len(comments) < PAGE:
            api("POST", f"{number}/comments", f"{MARK}\n{report}")
            return


def append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text)


def main() -> int:
    answer = json.loads(callweave("impact", "--json").stdout or "{}")
    if not answer.get("matches"):
        print(answer.get("reason", "callweave failed; see above"), file=sys.stderr)
        return 1
    limit = os.environ["INPUT_FAIL_ON_RISK"]
    report = callweave("impact", "--format=markdown", *([f"--fail-on-risk={limit}"] if limit else []))
    tests = Path(os.environ["RUNNER_TEMP"]) / "callweave-tests.sh"
    tests.write_text(callweave("tests", "--commands").stdout, encoding="utf-8")
    append("GITHUB_OUTPUT", f"risk={answer['matches'][0]['risk']}\ntests={tests}\n")
    append("GITHUB_STEP_SUMMARY", report.stdout)

    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_text(encoding="utf-8"))
    if report.stdout and os.environ["INPUT_COMMENT"] == "true" and "pull_request" in event:
        try:
            keep_comment(event["pull_request"]["number"], report.stdout)
        except urllib.error.URLError as error:
            # A fork's token cannot write, which is no fault of the change.
            print(f"::warning::No comment was left ({error}). The job needs `pull-requests: write`.")
    return report.returncode


if __name__ == "__main__":
    sys.exit(main())
