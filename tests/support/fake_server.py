"""A language server with one fault, named by its argument. It answers a definition with the position asked about."""

import json
import os
import subprocess
import sys
import threading
import time

FAULT = sys.argv[1]
OUTPUT = sys.stdout.buffer


def send(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    if FAULT == "garbage":
        OUTPUT.write(b"Loading...\n\xff\xfe\r\n\r\nContent-Length: 99999999999999\r\n\r\nContent-Length: 3\r\n\r\n{{{")
    OUTPUT.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    OUTPUT.flush()


def messages():
    while header := sys.stdin.buffer.readline():
        sys.stdin.buffer.readline()
        yield json.loads(sys.stdin.buffer.read(int(header.split(b":")[1])))


def initialize(request):
    if FAULT == "crash-at-start":
        sys.exit("no such toolchain")
    if FAULT == "hang-at-start":
        time.sleep(600)
    if FAULT in ("throw-at-start", "refuse-to-start", "complain-at-start"):
        trace = "\n   at Server.Initialize()" * 20
        send(method="window/logMessage", params={"type": 1, "message": f"no such loader{trace}"})
        send(method="window/logMessage", params={"type": 3, "message": "still here"})
    if FAULT == "throw-at-start":
        return
    if FAULT == "refuse-to-start":
        return send(id=request["id"], error={"code": -32603, "message": "internal"})
    if FAULT == "stubborn":
        child = subprocess.Popen(["sleep", "600"])
        with open(sys.argv[2], "w") as file:
            file.write(f"{os.getpid()} {child.pid}\n")
    send(id="a", method="some/unknownRequest")
    assert "result" in next(incoming)
    send(id=request["id"], result={"capabilities": {"definitionProvider": True, "referencesProvider": {}}})
    if FAULT == "loading":
        threading.Timer(0.5, finish_loading).start()


def finish_loading():
    loaded.set()
    send(method="test/status", params={"ready": True})


def define(request):
    position = request["params"]["position"]
    line = position["line"]
    # The question on the first line is the client's test for readiness.
    fault = FAULT if line > 0 else None
    if fault == "loading" and not loaded.is_set():
        return send(id=request["id"], result=[])
    if fault == "crash":
        send(method="$/progress", params={"token": 1, "value": {"kind": "end"}})
        sys.exit("panic: out of range")
    if fault == "hang":
        time.sleep(600)
    if fault == "slow":
        end = time.monotonic() + 2.5
        while time.monotonic() < end:
            pass
    if fault == "flood":
        for _ in range(300):
            send(method="window/logMessage", params={"message": "x" * 4000})
            sys.stderr.write("x" * 4000)
    if fault == "lose-one" and line == 1:
        return
    if fault == "modified" and line not in refused:
        refused.add(line)
        return send(id=request["id"], error={"code": -32801, "message": "content modified"})
    if fault == "nonsense":
        return send(id=request["id"], result=[{"uri": 7}]) if line == 1 else send(
            id=request["id"], error={"code": -32603, "message": "internal"}
        )
    uri, span = request["params"]["textDocument"]["uri"], {"start": position, "end": position}
    send(id=request["id"], result=[{"uri": uri, "range": span}, {"targetUri": uri, "targetSelectionRange": span}])


refused = set()
loaded = threading.Event()
incoming = messages()
for message in incoming:
    method = message.get("method")
    if method == "initialize":
        initialize(message)
    elif method == "textDocument/definition":
        define(message)
    elif method == "shutdown" and FAULT != "stubborn":
        send(id=message["id"], result=None)
    elif method == "exit" and FAULT != "stubborn":
        sys.exit()
if FAULT == "stubborn":
    time.sleep(600)
