// Each format, as a program made by others understands it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { after, test } from 'node:test';
import { HOSTILE, HOSTILE_FILES, ODD, SHOP, given, projectWith, startBrowser } from './project.js';

/** @typedef {{ texts: string[], arrows: string[] }} Picture An arrow is `FROM > TO: STYLE LABEL`. */

const require = createRequire(import.meta.url);
const shop = projectWith(SHOP);
const odd = projectWith(ODD);
const browser = await startBrowser();
after(() => browser.close());

/** @param {string} text */
const printable = (text) => text.replace(/\p{Cc}/gu, '\ufffd');

/** @param {string[]} found @param {string[]} wanted */
function assertHolds(found, wanted) {
  assert.deepEqual(
    wanted.filter((item) => !found.includes(item)),
    [],
    `missing from ${JSON.stringify(found, null, 1)}`,
  );
}

/**
 * @param {typeof shop} project @param {string} format
 * @returns {{ directed: boolean, nodes: Record<string, string>[], edges: Record<string, string>[] }}
 */
function readWithNetworkx(project, format) {
  const input = project('export', '--format', format);
  return JSON.parse(execFileSync(given('PYTHON'), ['read_with_networkx.py', format], { input }).toString());
}

/** @param {Buffer} input @returns {Picture} */
function drawWithGraphviz(input) {
  /** @typedef {{ _ldraw_?: { text?: string }[], style: string, tail: number, head: number }} Drawn */
  /** @type {{ objects: Drawn[], edges?: Drawn[] }} */
  const { objects, edges = [] } = JSON.parse(execFileSync('dot', ['-Tjson'], { input }).toString());
  /** @param {Drawn} drawn */
  const text = (drawn) => (drawn._ldraw_ ?? []).map((step) => step.text ?? '').join('');
  const arrows = edges.map((edge) =>
    `${text(objects[edge.tail])} > ${text(objects[edge.head])}: ${edge.style} ${text(edge)}`.trim(),
  );
  return { texts: objects.map(text).filter(Boolean), arrows };
}

/** @param {Buffer} source @returns {Promise<Picture>} */
async function drawWithMermaid(source) {
  const page = await browser.newPage();
  await page.addScriptTag({ path: require.resolve('mermaid/dist/mermaid.min.js') });
  return page.evaluate(async (text) => {
    /** @type {import('mermaid').Mermaid} */
    const mermaid = Reflect.get(window, 'mermaid');
    document.body.innerHTML = (await mermaid.render('chart', text)).svg;
    /** @param {Element | null} drawn */
    const shown = (drawn) => drawn?.textContent ?? '';
    /** @param {string} id */
    const label = (id) => shown(document.querySelector(`.node[data-id="${id}"]`));
    const arrows = [...document.querySelectorAll('.flowchart-link')].map((line) => {
      const id = line.getAttribute('data-id') ?? '';
      const [, start, end] = id.split('_');
      const style = line.querySelector('[stroke-dasharray]') ? 'dotted' : 'solid';
      return `${label(start)} > ${label(end)}: ${style} ${shown(document.querySelector(`.edgeLabel[data-id="${id}"]`))}`.trim();
    });
    return { texts: [...document.querySelectorAll('.node, .cluster-label')].map(shown), arrows };
  }, source.toString());
}

for (const format of ['json', 'graphml']) {
  test(`NetworkX reads ${format}`, () => {
    const { directed, nodes, edges } = readWithNetworkx(shop, format);
    assert.equal(directed, true);
    assert.deepEqual(
      nodes.find((node) => node.name === 'Sql.save'),
      {
        name: 'Sql.save',
        kind: 'method',
        path: 'shop/stores.py',
        line: 7,
        parent: 'Sql',
        test: false,
        uncertain_calls: 0,
      },
    );
    assertHolds(
      edges.map((edge) => [edge.from, edge.to, edge.kind, edge.via, edge.evidence, edge.count].join(' ')),
      [
        'charge Store.save call direct scope 1',
        'charge Sql.save call dispatch scope 1',
        'guess Sql.vacuum call direct inferred 1',
        'Sql Store supertype direct scope 1',
        'app/till.py Store import direct scope 1',
      ],
    );
  });

  test(`names stay text in ${format}`, () => {
    const files = format === 'json' ? HOSTILE_FILES : HOSTILE_FILES.map(printable);
    assertHolds(
      readWithNetworkx(odd, format).nodes.map((node) => node.name),
      [...files, ...HOSTILE.map((name) => `Odd.${name}`)],
    );
  });
}

test('json and graphml hold the same graph', () => {
  assert.deepEqual(readWithNetworkx(shop, 'graphml'), readWithNetworkx(shop, 'json'));
});

for (const { format, draw, rule } of [
  { format: 'dot', draw: drawWithGraphviz, rule: 'dashed' },
  { format: 'mermaid', draw: drawWithMermaid, rule: 'dotted' },
]) {
  test(`${format} is drawn with guesses set apart`, async () => {
    const { texts, arrows } = await draw(shop('export', '--format', format));
    assertHolds(texts, ['shop/stores.py', 'app/till.py']);
    assertHolds(arrows, [
      'charge > Sql.save: solid',
      'Sql > Store: solid supertype',
      'guess > Sql.vacuum: dotted inferred',
      `spawn > work: ${rule} rule`,
    ]);
    const folders = await draw(shop('export', '--format', format, '--level', 'folder', 'app', 'shop'));
    // Two calls, a type, and an import of a name and its module. The guess adds nothing to a certain arrow.
    assert.deepEqual(folders.arrows, ['app/ > shop/: solid 5']);
  });

  test(`names stay text in ${format}`, async () => {
    const { texts } = await draw(odd('export', '--format', format));
    const files = HOSTILE_FILES.flatMap((path) => [printable(path), 'f']);
    // A label may be wrapped at a space.
    const unspaced = (/** @type {string[]} */ labels) => labels.map((label) => label.replaceAll(' ', '')).sort();
    assert.deepEqual(
      unspaced(texts),
      unspaced([...files, 'names.js', 'sink', ...HOSTILE.map((name) => `Odd.${name}`)]),
    );
  });
}

test("Sourcegraph's bindings read scip, which holds no guess", () => {
  // They come with no types, which a literal path would make tsc look for.
  const { scip } = require(require.resolve('@sourcegraph/scip-typescript/dist/src/scip.js'));
  /** @typedef {{ range: number[], symbol: string, symbol_roles: number }} Occurrence */
  /** @typedef {{ symbol: string, documentation: string[], relationships: { symbol: string, is_implementation: boolean }[] }} Information */
  /** @type {{ metadata: { project_root: string }, documents: { relative_path: keyof SHOP, occurrences: Occurrence[], symbols: Information[] }[] }} */
  const { metadata, documents } = scip.Index.deserializeBinary(shop('export', '--format', 'scip')).toObject();
  assert.match(metadata.project_root, /^file:\/\/\/.*\/sample\/$/);
  const occurrences = documents.flatMap(({ relative_path: path, occurrences }) =>
    occurrences.map(({ range: [line, start, end], symbol, symbol_roles: roles }) => {
      const text = Buffer.from(SHOP[path].split('\n')[line]).subarray(start, end);
      return `${path}:${line + 1} ${text} ${scip.SymbolRole[roles]} ${symbol.split('/').pop()}`;
    }),
  );
  assertHolds(occurrences, [
    'shop/stores.py:7 save Definition Sql#save().',
    'shop/stores.py:8 quote UnspecifiedSymbolRole quote().',
    'app/till.py:3 Store Import Store#',
    'app/till.py:7 save UnspecifiedSymbolRole Store#save().',
  ]);
  assert.deepEqual(
    occurrences.filter((occurrence) => occurrence.includes('vacuum')),
    ['shop/stores.py:10 vacuum Definition Sql#vacuum().'],
  );

  const symbols = new Map(documents.flatMap((document) => document.symbols.map((symbol) => [symbol.symbol, symbol])));
  assertHolds(
    [...symbols.keys()],
    documents.flatMap((document) => document.occurrences.map(({ symbol }) => symbol)),
  );
  const stores = 'callweave . . . shop/`stores.py`/';
  const bases = symbols.get(`${stores}Sql#save().`)?.relationships.map((base) => [base.symbol, base.is_implementation]);
  assert.deepEqual(bases, [[`${stores}Store#save().`, true]]);
  assert.deepEqual(symbols.get(`${stores}Store#save().`)?.documentation, ['Keeps an item.']);
});
