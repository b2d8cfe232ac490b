"""callweave's MCP tools. Each request starts a server of its own."""

import json
import subprocess
from pathlib import Path
from typing import Any

from trial import Trial

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "trial", "version": "1"}}


def exchange(trial: Trial, root: Path, method: str, params: dict[str, Any]) -> tuple[Any, Any]:
    """The server's replies to the handshake and to the request."""
    with subprocess.Popen(
        [trial.binary, "mcp", "--syntax-only"],
        cwd=root,
        env=trial.environment(root),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:

        def send(**message: object) -> None:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        def receive() -> Any:
            for message in map(json.loads, server.stdout or []):
                if "method" not in message:
                    return message
            raise RuntimeError("callweave ended before it answered")

        send(id=1, method="initialize", params=HELLO)
        hello = receive()
        send(method="notifications/initialized")
        send(id=2, method=method, params=params)
        return hello, receive()


def descriptions(trial: Trial, root: Path) -> str:
    hello, listed = exchange(trial, root, "tools/list", {})
    parts = [f"MCP server callweave: {hello['result'].get('instructions', '')}"]
    for tool in listed["result"]["tools"]:
        parts.append(f"{tool['name']}: {tool['description']}\n  {json.dumps(tool['inputSchema'])}")
    return "\n\n".join(parts)


def call(trial: Trial, root: Path, tool: str, arguments: dict[str, Any]) -> str:
    _, reply = exchange(trial, root, "tools/call", {"name": tool, "arguments": arguments})
    if "error" in reply:
        return f"Error: {reply['error']['message']}"
    return "\n".join(part["text"] for part in reply["result"]["content"])
