// One visit to the sample project. Each step goes on from where the last one ended.

import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { after, before, test } from 'node:test';
import { type Browser, chromium } from 'playwright-core';
import { CodeServer, given, writeSettings } from './code-server';
import { Workbench, expectTexts } from './workbench';

const PROGRAM = path.join(given('SCRATCH'), 'bin/callweave');
const SAMPLE = path.join(given('SCRATCH'), 'sample');
const QUIET = {
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'editor.quickSuggestions': { other: 'off' },
  'security.workspace.trust.startupPrompt': 'always',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

let server: CodeServer | undefined;
let browser: Browser | undefined;
let editor: Workbench;
let hasFailed = false;

before(async () => {
  writeSettings('User', QUIET);
  writeSettings('Machine', {});
  server = await CodeServer.start();
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  browser = await chromium.launch({ executablePath: given('CHROMIUM'), args });
  editor = new Workbench(await browser.newPage({ viewport: { width: 1280, height: 800 } }));
  await editor.page.goto(`${server.address}?folder=${encodeURIComponent(SAMPLE)}`);
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

function step(name: string, body: () => Promise<void>): void {
  void test(name, async (context) => {
    if (hasFailed) {
      context.skip('an earlier step failed');
      return;
    }
    try {
      await body();
    } catch (error) {
      hasFailed = true;
      await editor.screenshot('failure');
      throw error;
    }
  });
}

step('a missing program is explained, and a project cannot name its own', async () => {
  fs.mkdirSync(path.join(SAMPLE, '.vscode'));
  fs.writeFileSync(path.join(SAMPLE, '.vscode/settings.json'), JSON.stringify({ 'callweave.path': PROGRAM }));
  await editor.page.getByRole('button', { name: /^No, I don't trust/ }).click();
  await editor.open('payments.ts', 3, 3);
  await editor.page.locator('.notification-toast', { hasText: 'cargo install --locked' }).waitFor();
  await editor.status.locator('.codicon-error').waitFor();
  fs.rmSync(path.join(SAMPLE, '.vscode'), { recursive: true });
});

step('once installed it is found, and in Restricted Mode reads only syntax', async () => {
  fs.mkdirSync(path.join(os.homedir(), '.cargo/bin'), { recursive: true });
  fs.symlinkSync(PROGRAM, path.join(os.homedir(), '.cargo/bin/callweave'));
  await editor.page.getByRole('button', { name: 'Try Again' }).click();
  await editor.status.getByText(/\d+ symbols, syntax only/).waitFor();
  await editor.lenses.getByText('2 implementations').first().waitFor();
});

step('with trust, language servers check the graph', async () => {
  await editor.command('Workspaces: Manage Workspace Trust');
  await editor.page
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await editor.status.getByLabel(/python: checked by ty.*typescript: checked by tsgo/s).waitFor();
  await editor.page.keyboard.press('Escape');
});

step('a lens opens its list', async () => {
  await editor.open('orders.ts', 1, 1);
  await expectTexts(editor.lenses, ['2 callers', 'no known callers', '1 caller']);
  await editor.lenses.getByText('2 callers').click();
  await expectTexts(editor.peek.locator('.referenceMatch'), [
    'return checkout(new Card(), [price]);',
    'return checkout(new Invoice(), prices);',
  ]);
  await editor.screenshot('lens');
  await editor.page.keyboard.press('Escape');
  await editor.lenses.getByText('no known callers').click();
  await editor.page.locator('.monaco-editor-overlaymessage', { hasText: 'None is known.' }).waitFor();
});

step('a hover adds callers and their evidence below that of the built-in server', async () => {
  await editor.open('payments.ts', 7, 4);
  await editor.command('Show or Focus Hover');
  const hover = editor.page.locator('.monaco-hover:visible');
  await hover.getByText(/renew shop\/orders.ts:8 \(dispatch, (scope|server)\)/).waitFor();
  await hover.locator('.hover-row').first().getByText('(method) Card.charge').waitFor();
  await editor.screenshot('hover');
  await hover.getByText('shop/orders.ts:8').click();
  await editor.expectCursor('orders.ts', 8, 1);
});

step('the call hierarchy goes through an interface', async () => {
  await editor.open('payments.ts', 7, 4);
  await editor.command('Peek Call Hierarchy');
  const rows = editor.peek.locator('.monaco-list-row .monaco-icon-label');
  await expectTexts(rows, [
    'Card.chargeshop/payments.ts',
    'checkout[dispatch] shop/orders.ts',
    'renew[dispatch] shop/orders.ts',
  ]);
  await editor.screenshot('hierarchy');
  await editor.page.keyboard.press('Escape');
});

step('a call that is typed and not saved raises the count', async () => {
  await editor.open('orders.ts', 14, 1);
  await expectTexts(editor.lenses, ['2 callers', 'no known callers', '1 caller']);
  await editor.page.keyboard.type('total([1]);');
  await expectTexts(editor.lenses, ['2 callers', 'no known callers', '2 callers']);
  assert.doesNotMatch(fs.readFileSync(path.join(SAMPLE, 'shop/orders.ts'), 'utf8'), /total\(\[1/);
  await editor.command('File: Revert File');
  await expectTexts(editor.lenses, ['2 callers', 'no known callers', '1 caller']);
});

step('the side view follows the cursor, but not its own clicks', async () => {
  const names = editor.calls.locator('.label-name');
  await editor.open('orders.ts', 12, 4);
  await editor.command('callweave: Show Callers and Callees');
  await expectTexts(names, ['Callers of total', 'checkout', 'Callees of total']);
  await editor.calls.filter({ hasText: 'checkout' }).locator('.monaco-tl-twistie').click();
  await editor.calls.getByText('buyNow').click();
  await editor.expectCursor('routes.ts', 5, 18);
  await editor.page.waitForTimeout(1000);
  await expectTexts(names, ['Callers of total', 'checkout', 'buyNow', 'placeOrder', 'Callees of total']);
  await editor.open('orders.ts', 3, 20);
  await editor.calls.filter({ hasText: 'Card.charge' }).getByText('dispatch · shop/payments.ts:7').waitFor();
});

step('the graph shows the calls around the cursor, and a click goes to the code', async () => {
  await editor.command('callweave: Show Call Graph');
  await expectTexts(editor.graph.locator('.centre .name'), ['checkout']);
  assert.equal(await editor.graph.locator('.node').count(), 9);
  await expectTexts(editor.graph.locator('.edge.indirect title'), Array<string>(2).fill('dispatch · shop/orders.ts:4'));
  await editor.screenshot('graph');
  await editor.graph.getByText('receipt').click();
  await editor.expectCursor('payments.ts', 18, 17);
  await editor.graph.getByText('receipt').dblclick();
  await expectTexts(editor.graph.locator('.centre .name'), ['receipt']);
  await editor.graph.getByRole('button', { name: '1', exact: true }).click();
  await expectTexts(editor.graph.locator('.name'), ['receipt', 'Card.charge', 'Invoice.charge']);
});

step('a pinned graph stays, and says what it has no room for', async () => {
  await editor.command('callweave: Stay on This Symbol');
  await editor.open('routes.ts', 4, 20);
  const callers = Array.from(
    { length: 15 },
    (_, at) => `function refund${at}() { receipt("refund", ${at}); refund0(); }\n`,
  );
  fs.appendFileSync(path.join(SAMPLE, 'shop/payments.ts'), callers.join(''));
  await expectTexts(editor.graph.locator('.centre span'), ['receipt', 'payments.ts:18', 'callers: 5 more']);
  await editor.graph.getByRole('button', { name: '2', exact: true }).click();
  await editor.graph.locator('.node', { hasText: 'refund0' }).getByText('calls itself').waitFor();
  await editor.screenshot('crowded');
  await editor.command('callweave: Follow the Cursor');
  await expectTexts(editor.graph.locator('.centre .name'), ['buyNow']);
});

step('names from the code stay text', async () => {
  const name = '<img src=x onerror=alert(1)>.ts';
  fs.writeFileSync(path.join(SAMPLE, 'shop', name), 'import { buyNow } from "./routes";\nbuyNow(1);\n');
  await editor.graph.locator('.name', { hasText: name }).waitFor();
  await editor.calls.locator('.label-name', { hasText: name }).waitFor();
  assert.equal(await editor.graph.locator('img').count(), 0);
});

step('doctor and rebuild show what they print', async () => {
  await editor.command('callweave: Run Doctor');
  await editor.expectOutput('(not in this project)');
  await editor.command('callweave: Rebuild Index');
  await editor.expectOutput('6 files');
  await editor.status.getByLabel(/typescript: checked by tsgo/).waitFor();
});

step('VS Code starts the MCP server and finds its tools', async () => {
  await editor.command('MCP: List Servers');
  await editor.pick('callweave');
  await editor.pick('Start Server');
  await editor.expectOutput(/Discovered\s[1-9]\d*\stools/);
});

step('a broken callweave.toml is quoted as text, until it is mended', async () => {
  fs.writeFileSync(path.join(SAMPLE, 'callweave.toml'), '"[click](command:callweave.doctor)" = 1\n');
  await editor.command('callweave: Restart');
  const message = editor.page.locator('.notification-list-item-message', {
    hasText: /callweave.toml:1.*click.*doctor/,
  });
  await message.waitFor();
  assert.equal(await message.locator('a').count(), 0);
  await editor.status.locator('.codicon-error').waitFor();
  fs.rmSync(path.join(SAMPLE, 'callweave.toml'));
  await editor.status.getByText(/\d+ symbols/).waitFor();
});

step('a change of settings restarts the server', async () => {
  fs.rmSync(path.join(os.homedir(), '.cargo'), { recursive: true });
  await editor.open('orders.ts', 1, 1);
  writeSettings('Machine', { 'callweave.path': PROGRAM, 'callweave.counts': 'hints' });
  await editor.page.locator('.view-line', { hasText: /function\stotal.*1\scaller/ }).waitFor();
  await expectTexts(editor.lenses, []);
});
