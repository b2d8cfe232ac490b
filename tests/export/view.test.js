// The page of `view`, opened from a file and used with the mouse and the keyboard.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, afterEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { HOSTILE, ODD, SHOP, given, projectWith, startBrowser } from './project.js';

/** @import { Page } from 'playwright-core' */
/** @typedef {{ name: string, colour: string, x: number, y: number, bounds: import('cytoscape').BoundingBox12 }} Box */

const shop = projectWith(SHOP);
const browser = await startBrowser();
after(() => browser.close());

/** Errors, refusals by the page's own policy, and requests for anything but the page. @type {string[]} */
const troubles = [];
afterEach(() => assert.deepEqual(troubles.splice(0), []));

/** @param {typeof shop} project @param {string[]} options @returns {Promise<Page>} */
async function open(project, ...options) {
  const address = pathToFileURL(
    project('view', ...options)
      .toString()
      .trim(),
  ).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('request', (request) => request.url() === address || troubles.push(request.url()));
  await page.goto(address);
  return page;
}

/** What Cytoscape.js has on its canvas. @param {Page} page @returns {Promise<{ boxes: Box[], lines: string[], zoom: number }>} */
function drawn(page) {
  return page.locator('#canvas').evaluate((canvas) => {
    /** @type {import('cytoscape').Core} */
    const drawing = Reflect.get(canvas, '_cyreg').cy;
    /** @param {import('cytoscape').NodeSingular} box @returns {string} */
    const name = (box) => box.style('label').split('\n')[0];
    const boxes = drawing.nodes().map((box) => ({
      name: name(box),
      colour: box.style('background-color'),
      ...box.renderedPosition(),
      bounds: box.renderedBoundingBox(),
    }));
    const lines = drawing
      .edges(':visible')
      .map((line) => `${name(line.source())} > ${name(line.target())} ${line.style('line-style')}`);
    return { boxes, lines: lines.sort(), zoom: drawing.zoom() };
  });
}

/** @param {Page} page */
const names = async (page) => (await drawn(page)).boxes.map((box) => box.name).sort();

/** @param {Page} page @param {string} name */
const arrivedAt = (page, name) => page.getByRole('heading', { level: 1, name, exact: true }).waitFor();

/** @param {Page} page @param {string} name */
async function pointAt(page, name) {
  const box = (await drawn(page)).boxes.find((box) => box.name === name);
  assert.ok(box, `no box is called ${name}`);
  await page.locator('#canvas').hover({ position: { x: box.x, y: box.y } });
}

/** @param {Page} page @param {string} name @param {string} heading */
async function clickBox(page, name, heading = name) {
  await pointAt(page, name);
  await page.mouse.down();
  await page.mouse.up();
  await arrivedAt(page, heading);
}

/** @param {Page} page @param {string} query @param {string} heading */
async function find(page, query, heading = query) {
  await page.getByRole('searchbox').fill(query);
  await page.keyboard.press('Enter');
  await arrivedAt(page, heading);
}

test('it starts at folders, drills down to a method, and goes back', async () => {
  const page = await open(shop);
  assert.deepEqual((await drawn(page)).lines, ['app/ > shop/ solid', 'tests/ > app/ solid']);
  await clickBox(page, 'shop/');
  await clickBox(page, 'stores.py', 'shop/stores.py');
  assert.deepEqual(await names(page), ['Sql', 'Store', 'app/', 'quote', 'shop/stores.py']);
  await clickBox(page, 'Sql');
  await clickBox(page, 'save', 'Sql.save');
  assert.deepEqual((await drawn(page)).lines, ['charge > save solid', 'save > quote solid', 'save > save solid']);
  await page.screenshot({ path: join(given('SCREENSHOTS'), 'view-method.png') });
  await page.goBack();
  await arrivedAt(page, 'Sql');
});

test('evidence is the style of a line, and guesses and tests can be hidden', async () => {
  const page = await open(shop);
  await page.getByLabel('Tests').uncheck();
  assert.deepEqual(await names(page), ['app/', 'shop/']);
  await find(page, 'till.py', 'app/till.py');
  const { lines } = await drawn(page);
  for (const line of ['charge > shop/ solid', 'guess > shop/ dotted', 'spawn > work dashed']) {
    assert.ok(lines.includes(line), `${line} in ${lines}`);
  }
  await page.getByLabel('Guesses').uncheck();
  await page.getByLabel('Only calls').check();
  assert.deepEqual((await drawn(page)).lines, ['charge > shop/ solid']);
});

test('search takes any case and spelling, and says when nothing matches', async () => {
  const page = await open(shop);
  await page.keyboard.press('/');
  await page.keyboard.type('SAVE');
  assert.deepEqual(await page.getByRole('list', { name: 'Matches' }).getByRole('link').allTextContents(), [
    'Sql.save',
    'Store.save',
  ]);
  await page.keyboard.type('x');
  await page.getByText('No name matches.').waitFor();
  await find(page, 'store::save', 'Store.save');
  await page.getByText('method, shop/stores.py:2').waitFor();
});

test('the overlay colours what a change reaches, and can hide the rest', async () => {
  const page = await open(shop, '--impact', 'quote');
  const affected = await page.getByRole('list', { name: 'Most affected' }).getByRole('link').allTextContents();
  assert.deepEqual(affected.slice(0, 3), ['quote', 'Sql.save', 'charge']);
  await find(page, 'till.py', 'app/till.py');
  const colours = new Map((await drawn(page)).boxes.map((box) => [box.name, box.colour]));
  assert.equal(colours.get('guess'), colours.get('spawn'));
  assert.equal(new Set(['shop/', 'charge', 'guess'].map((name) => colours.get(name))).size, 3);
  await page.screenshot({ path: join(given('SCREENSHOTS'), 'view-impact.png') });
  await page.getByLabel('Only impact').check();
  assert.deepEqual(
    (await names(page)).filter((name) => !name.includes('/')),
    ['charge'],
  );
  assert.equal(await (await open(shop)).getByLabel('Only impact').isVisible(), false);
});

test('names stay text', async () => {
  const page = await open(projectWith(ODD));
  await find(page, 'Odd');
  const listed = await page.getByRole('list', { name: 'Holds' }).getByRole('link').allTextContents();
  assert.deepEqual(listed.sort(), [...HOSTILE].sort());
  await find(page, 'onerror odd/', `odd/${HOSTILE[0]}.js`);
  await clickBox(page, 'f');
  assert.deepEqual((await drawn(page)).lines, ['f > f solid']);
  assert.equal(await page.evaluate(() => 'ran' in window), false);
  assert.equal(await page.locator('img').count(), 0);
});

test('a crowded folder stays readable, says what it leaves out, and shows it on request', async () => {
  const numbers = [...Array(60).keys()];
  /** @param {number} number */
  const source = (number) => {
    const used = numbers.filter((other) => other < number && (number * other) % 3 === 0);
    return `${used.map((other) => `import m${other}\n`).join('')}def f():\n    pass\n`;
  };
  const page = await open(projectWith(Object.fromEntries(numbers.map((number) => [`m${number}.py`, source(number)]))));
  const { boxes, lines, zoom } = await drawn(page);
  assert.ok(zoom >= 0.9, `the zoom is ${zoom}`);
  for (const { name, bounds: a } of boxes) {
    const covered = boxes.filter(({ bounds: b }) => a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 && b.y1 < a.y2);
    assert.deepEqual(
      covered.map((box) => box.name),
      [name],
    );
  }
  assert.match(
    await page.getByRole('status').innerText(),
    new RegExp(`^22 of 60 boxes. ${lines.length} of their \\d+ lines`),
  );
  await pointAt(page, boxes[21].name);
  assert.ok((await drawn(page)).lines.length > lines.length);
  const seen = new Set(boxes.map((box) => box.name));
  for (let turn = 0; turn < 2; turn++) {
    await page.getByRole('button', { name: 'Next boxes' }).click();
    for (const name of await names(page)) seen.add(name);
  }
  assert.equal(seen.size, 60);
});

test('a project with no source says so', async () => {
  await (await open(projectWith({ 'notes.txt': '' }))).getByText('Nothing to show here.').waitFor();
});
