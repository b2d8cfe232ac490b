"""The official Python client, both with the handshake and in the revision that has none."""

import os
import re
import unittest
from pathlib import Path

from mcp import Client, StdioServerParameters, types

SCRATCH = Path(os.environ["SCRATCH"])
SERVER = StdioServerParameters(
    command=str(SCRATCH / "bin/callweave"), args=["mcp", "--syntax-only"], cwd=SCRATCH / "here"
)


async def files_found(client):
    result = await client.call_tool("query_symbol", {"name": "report", "limit": 0})
    return re.findall(r"(\w+)\.py:1", result.content[0].text)


class Roots(unittest.IsolatedAsyncioTestCase):
    async def test_a_client_without_roots_is_answered_from_the_current_folder(self):
        for mode in "auto", "legacy":
            async with Client(SERVER, mode=mode) as client:
                self.assertEqual(len((await client.list_tools()).tools), 8)
                self.assertEqual((await client.list_resources()).resources, [])
                self.assertEqual((await client.list_resource_templates()).resource_templates, [])
                self.assertEqual(await files_found(client), ["here"])

    async def test_each_call_is_answered_from_the_roots_as_they_are(self):
        names = []

        async def list_roots(_context):
            return types.ListRootsResult(roots=[types.Root(uri=(SCRATCH / name).as_uri()) for name in names])

        for mode in "auto", "legacy":
            names[:] = ["first"]
            async with Client(SERVER, mode=mode, list_roots_callback=list_roots) as client:
                self.assertEqual(client.protocol_version == "2026-07-28", mode == "auto")
                self.assertEqual(await files_found(client), ["first"])
                names[:] = ["second", "first"]
                if mode == "legacy":
                    await client.send_roots_list_changed()
                self.assertEqual(await files_found(client), names)


if __name__ == "__main__":
    unittest.main()
