"""As much of an MCP host as it takes to time a server."""

import json
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from measuring import Command


class Call(NamedTuple):
    tool: str
    arguments: Mapping[str, object]


class Host:
    def __init__(self, to_server: IO[bytes], from_server: IO[bytes]) -> None:
        self._to_server = to_server
        self._from_server = from_server
        self._last_id = 0

    def send(self, **message: object) -> None:
        self._to_server.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._to_server.flush()

    def request(self, method: str, **params: object) -> Any:
        self._last_id += 1
        self.send(id=self._last_id, method=method, params=params)
        for line in self._from_server:
            message = json.loads(line)
            if message.get("id") == self._last_id and "method" not in message:
                if "error" in message:
                    raise RuntimeError(f"{method} failed: {message['error']}")
                return message["result"]
        raise RuntimeError(f"the server ended before it answered {method}")

    def ask(self, call: Call) -> tuple[float, str]:
        """The seconds that a tool took, and its text. A failure raises, so that it never counts as a fast answer."""
        started = time.perf_counter()
        result = self.request("tools/call", name=call.tool, arguments=call.arguments)
        seconds = time.perf_counter() - started
        text = "".join(part["text"] for part in result["content"])
        if result.get("isError"):
            raise RuntimeError(f"{call} failed: {text}")
        return seconds, text


@contextmanager
def connect(command: Command) -> Iterator[Host]:
    """Starts a server and shakes hands. Afterwards it waits until the server has ended."""
    with subprocess.Popen(
        command.words,
        cwd=command.folder,
        env=command.environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as server:
        assert server.stdin and server.stdout
        host = Host(server.stdin, server.stdout)
        client = {"name": "speed", "version": "1"}
        host.request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        host.send(method="notifications/initialized")
        yield host


def seconds_to_tool_list(command: Command) -> float:
    started = time.perf_counter()
    with connect(command) as host:
        if not host.request("tools/list")["tools"]:
            raise RuntimeError("the server lists no tool")
        return time.perf_counter() - started
