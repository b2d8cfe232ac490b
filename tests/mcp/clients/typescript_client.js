// The official TypeScript client.

const assert = require('node:assert/strict');
const { join } = require('node:path');
const { test } = require('node:test');
const { setTimeout } = require('node:timers/promises');
const { pathToFileURL } = require('node:url');
const { Client } = require('@modelcontextprotocol/sdk/client/index.js');
const { StdioClientTransport } = require('@modelcontextprotocol/sdk/client/stdio.js');
const { ListRootsRequestSchema } = require('@modelcontextprotocol/sdk/types.js');

const inScratch = (path) => join(process.env.SCRATCH, path);

async function connect(context, rootNames) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { roots: { listChanged: true } } });
  client.setRequestHandler(ListRootsRequestSchema, async () => ({
    roots: (await rootNames()).map((name) => ({ uri: pathToFileURL(inScratch(name)).href })),
  }));
  const server = { command: inScratch('bin/callweave'), args: ['mcp', '--syntax-only'], cwd: inScratch('here') };
  await client.connect(new StdioClientTransport(server));
  context.after(() => client.close());
  return client;
}

async function filesFound(client, name = 'report') {
  const result = await client.callTool({ name: 'query_symbol', arguments: { name } });
  return [...result.content[0].text.matchAll(/(\w+)\.py:1/g)].map((match) => match[1]);
}

test('a call waits for roots that are late, and follows a change', async (context) => {
  let names = ['first'];
  const client = await connect(context, () => setTimeout(300, names));
  assert.deepEqual(await filesFound(client), names);
  names = ['second', 'first'];
  await client.sendRootsListChanged();
  assert.deepEqual(await filesFound(client), names);
});

test('odd, oversized and cancelled requests leave the connection usable', async (context) => {
  const client = await connect(context, () => ['first']);
  assert.deepEqual(await filesFound(client, 'report \ud83d'), ['first']);
  await assert.rejects(filesFound(client, 'a'.repeat(17 << 20)), /16 MiB/);
  const abort = new AbortController();
  const cancelled = client.callTool({ name: 'get_architecture' }, undefined, { signal: abort.signal });
  abort.abort();
  await assert.rejects(cancelled);
  assert.deepEqual(await client.ping(), {});
  assert.deepEqual((await client.listResources()).resources, []);
});
