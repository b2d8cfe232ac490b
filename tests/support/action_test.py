"""Runs the steps of action.yml as a runner would, with a mock of GitHub's API on loopback."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
import tomllib
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import yaml

REPOSITORY = Path(__file__).resolve().parents[2]
HOSTILE = "test_$(touch owned)`@everyone<b>.py"
ACCOUNTS = {"Bearer right": {"id": 1, "type": "Bot"}, "Bearer personal": {"id": 2, "type": "User"}}


class Api(BaseHTTPRequestHandler):
    def account(self):
        return ACCOUNTS.get(self.headers["Authorization"])

    def reply(self, body, *, allowed=True):
        self.send_response(200 if allowed and self.account() else 403)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def body(self):
        return json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]

    def do_GET(self):
        if self.path == "/user":
            self.reply(self.account(), allowed=self.account() == ACCOUNTS["Bearer personal"])
            return
        page = int(re.fullmatch(r"/repos/o/r/issues/7/comments\?per_page=100&page=(\d+)", self.path)[1])
        self.reply(self.server.comments[(page - 1) * 100 : page * 100])

    def do_POST(self):
        self.server.comments.append({"id": len(self.server.comments), "body": self.body(), "user": self.account()})
        self.reply({})

    def do_PATCH(self):
        self.server.comments[int(self.path.removeprefix("/repos/o/r/issues/comments/"))]["body"] = self.body()
        self.reply({})

    def log_message(self, *_):
        pass


class Action(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = self.scratch / "project"
        self.project.mkdir()
        self.api = self.enterContext(HTTPServer(("127.0.0.1", 0), Api))
        self.api.comments = []
        threading.Thread(target=self.api.serve_forever).start()
        self.addCleanup(self.api.shutdown)
        (self.scratch / "event").write_text('{"pull_request": {"number": 7}}')
        (self.project / "pay.py").write_text("def charge():\n    return 1\n")
        (self.project / HOSTILE).write_text("from pay import charge\ndef test_charge():\n    charge()\n")
        self.git("init -b main", "add .", "commit -m one")
        (self.project / "pay.py").write_text("def charge():\n    return 2\n")

    def git(self, *commands):
        for command in commands:
            words = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *command.split()]
            output = subprocess.run(words, cwd=self.project, check=True, capture_output=True, text=True).stdout
        return output.strip()

    def run_action(self, **given):
        action = yaml.safe_load((REPOSITORY / "action.yml").read_text())
        inputs = {name: spec["default"] for name, spec in action["inputs"].items()}
        inputs |= {"base": "main", "token": "right"} | {name.replace("_", "-"): value for name, value in given.items()}
        files = {"GITHUB_EVENT_PATH": "event", "GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary"}
        runner = {name: str(self.scratch / file) for name, file in (files | {"RUNNER_TEMP": "", "HOME": ""}).items()}
        runner |= {"PATH": os.environ["PATH"], "GITHUB_REPOSITORY": "o/r", "GITHUB_ACTION_PATH": str(REPOSITORY)}
        runner["GITHUB_API_URL"] = f"http://127.0.0.1:{self.api.server_port}"
        for step in action["runs"]["steps"]:
            self.assertNotIn("${{", step["run"])
            env = {name: inputs[re.search(r"inputs\.(\S+)", value)[1]] for name, value in step.get("env", {}).items()}
            command = ["bash", "-ec", step["run"]]
            result = subprocess.run(command, cwd=self.project, env=runner | env, capture_output=True, check=False)
        return result

    def test_one_comment_is_updated_in_place(self):
        forged = {"id": 0, "body": "<!-- callweave impact -->", "user": {"id": 3, "type": "User"}}
        self.api.comments += [forged] * 120
        self.assertEqual(self.run_action().returncode, 0)
        (self.project / "pay.py").write_text("def charge():\n    return 2\ndef refund(): pass\n")
        self.assertEqual(self.run_action().returncode, 0)
        self.assertEqual(len(self.api.comments), 121)
        self.assertIn("`refund`", self.api.comments[120]["body"])

    def test_a_personal_token_keeps_one_comment_too(self):
        for user in ({"id": 3, "type": "User"}, ACCOUNTS["Bearer right"], None):
            self.api.comments.append({"id": len(self.api.comments), "body": "<!-- callweave impact -->", "user": user})
        for _ in range(2):
            self.assertEqual(self.run_action(token="personal").returncode, 0)
        self.assertEqual(["charge" in comment["body"] for comment in self.api.comments], [False, False, False, True])

    def test_the_commits_of_others_do_not_count(self):
        stale = self.git("rev-parse HEAD")
        head = self.git("switch -c topic", "commit -am two", "rev-parse HEAD")
        self.git("switch main")
        (self.project / "other.py").write_text("def theirs(): pass\n")
        self.git("add .", "commit -m three", "switch --detach", "merge --no-ff topic -m trial")
        request = {"number": 7, "base": {"sha": stale, "ref": "main"}, "head": {"sha": head}}
        (self.scratch / "event").write_text(json.dumps({"pull_request": request}))
        self.assertEqual(self.run_action(base="").returncode, 0)
        self.assertIn("touches 1 symbol", self.api.comments.pop()["body"])

        # The pull request's own head, which has taken in the newer branch.
        self.git("update-ref refs/remotes/origin/main main", "switch topic", "merge main -m update")
        request["head"]["sha"] = self.git("rev-parse HEAD")
        (self.scratch / "event").write_text(json.dumps({"pull_request": request}))
        self.assertEqual(self.run_action(base="").returncode, 0)
        self.assertIn("touches 1 symbol", self.api.comments.pop()["body"])

    def test_the_build_takes_its_own_compiler_outside_the_checkout(self):
        programs = self.scratch / "bin"
        programs.mkdir()
        (programs / "sed").symlink_to(shutil.which("sed"))
        (programs / "rustup").write_text('#!/bin/sh\necho "$PWD: $*"\n')
        (programs / "rustup").chmod(0o755)
        env = {"PATH": str(programs), "GITHUB_ACTION_PATH": str(REPOSITORY)}
        output = subprocess.check_output([shutil.which("bash"), REPOSITORY / "action/build"], cwd=self.project, env=env, text=True)
        version = tomllib.loads((REPOSITORY / "Cargo.toml").read_text())["package"]["rust-version"]
        self.assertEqual(output.splitlines()[-1], f"{REPOSITORY}: run {version} cargo install --locked --path .")

    def test_names_stay_text(self):
        self.run_action()
        self.assertIn(f"`` {HOSTILE}::test_charge ``", self.api.comments[0]["body"])
        script = 'pytest() { printf %s "$1"; }; . ../callweave-tests.sh'
        self.assertEqual(subprocess.check_output(["bash", "-c", script], cwd=self.project, text=True), f"{HOSTILE}::test_charge")
        self.assertEqual(self.run_action(base="$(touch owned)").returncode, 1)
        self.assertFalse((self.project / "owned").exists())

    def test_the_gate_fails_after_the_comment(self):
        (self.project / "pay.py").write_text("def bill():\n    return 1\n")
        self.assertEqual(self.run_action(fail_on_risk="0.9").returncode, 1)
        self.assertIn("dangling", self.api.comments[0]["body"])
        self.assertIn("risk=1.0\n", (self.scratch / "output").read_text())

    def test_a_refused_token_is_only_a_warning(self):
        result = self.run_action(token="wrong")
        self.assertEqual(result.returncode, 0)
        self.assertIn(b"::warning::", result.stdout)
        self.assertIn("`charge`", (self.scratch / "summary").read_text())


unittest.main()
