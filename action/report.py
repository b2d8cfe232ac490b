"""The GitHub Action's one step. Nothing from the project or the inputs passes through a shell."""

import itertools
import json
import os
import subprocess
import sys
import urllib.error
import urllib.request
from http import HTTPStatus
from pathlib import Path
from typing import Any

MARK = "<!-- callweave impact -->"
PAGE = 100


def commit(name: str) -> str | None:
    command = ["git", "rev-parse", "--quiet", "--verify", "--end-of-options", f"{name}^{{commit}}"]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False).stdout.strip() or None


def default_base(event: dict[str, Any]) -> str | None:
    """The event's `base.sha` can be older than the branch that was merged, and others' commits would then count."""
    request = event.get("pull_request")
    if request is None:
        earlier: str | None = event.get("merge_group", {}).get("base_sha") or event.get("before")
        return earlier
    is_trial_merge = commit("HEAD^2") == request["head"]["sha"]
    branch = "HEAD^1" if is_trial_merge else f"refs/remotes/origin/{request['base']['ref']}"
    return commit(branch) or str(request["base"]["sha"])


def callweave(base: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = ["callweave", *arguments, f"--base={base}"]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)


def api(method: str, path: str, body: str | None = None) -> Any:
    url = f"{os.environ['GITHUB_API_URL']}/{path}"
    headers = {"Authorization": f"Bearer {os.environ['INPUT_TOKEN']}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps({"body": body}).encode()
    with urllib.request.urlopen(urllib.request.Request(url, data, headers, method=method), timeout=30) as response:
        return json.load(response)


def own_account() -> dict[str, Any]:
    """The fields that tell the author of our comments. An app's token, as a workflow's is, may not ask who it is."""
    try:
        return {"id": api("GET", "user")["id"]}
    except urllib.error.HTTPError as error:
        if error.code != HTTPStatus.FORBIDDEN:
            raise
        return {"type": "Bot"}


def keep_comment(number: int, report: str) -> None:
    """Anyone can write the mark, so a comment is ours only if its author is."""
    issues, account = f"repos/{os.environ['GITHUB_REPOSITORY']}/issues", own_account()
    for page in itertools.count(1):
        comments = api("GET", f"{issues}/{number}/comments?per_page={PAGE}&page={page}")
        for comment in comments:
            if comment["body"].startswith(MARK) and account.items() <= (comment["user"] or {}).items():
                api("PATCH", f"{issues}/comments/{comment['id']}", f"{MARK}\n{report}")
                return
        if len(comments) < PAGE:
            api("POST", f"{issues}/{number}/comments", f"{MARK}\n{report}")
            return


def append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text)


def main() -> int:
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_text(encoding="utf-8"))
    base = os.environ["INPUT_BASE"] or default_base(event)
    if not base:
        print("This event names no commit to compare with. Set the input `base`.", file=sys.stderr)
        return 1
    answer = json.loads(callweave(base, "impact", "--json").stdout or "{}")
    if not answer.get("matches"):
        print(answer.get("reason", "callweave failed; see above"), file=sys.stderr)
        return 1
    limit = os.environ["INPUT_FAIL_ON_RISK"]
    report = callweave(base, "impact", "--format=markdown", *([f"--fail-on-risk={limit}"] if limit else []))
    tests = Path(os.environ["RUNNER_TEMP"]) / "callweave-tests.sh"
    commands = callweave(base, "tests", "--commands")
    tests.write_text(commands.stdout, encoding="utf-8")
    append("GITHUB_OUTPUT", f"risk={answer['matches'][0]['risk']}\ntests={tests}\n")
    append("GITHUB_STEP_SUMMARY", report.stdout)

    if report.stdout and os.environ["INPUT_COMMENT"] == "true" and "pull_request" in event:
        try:
            keep_comment(event["pull_request"]["number"], report.stdout)
        except urllib.error.URLError as error:
            # A fork's token cannot write, which is no fault of the change.
            print(f"::warning::No comment was left ({error}). The job needs `pull-requests: write`.")
    return report.returncode or commands.returncode


if __name__ == "__main__":
    sys.exit(main())
