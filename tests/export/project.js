// The projects that the tests export, and the programs that they run.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Each means something in HTML, XML, DOT or Mermaid. They become the names of files and of methods. */
export const HOSTILE = [
  '<img src=x onerror=window.ran=1>',
  '</script><script>window.ran=1</script>',
  '<!--<script>',
  'a"] --> b["c',
  'x"]; injected [label="y',
  '&amp; &#60; ]]> #35;',
  '__init__ *a* `b` $$c$$',
  '%%{init: {}}%% fa:fa-user',
  '1. end',
  'é漢😀',
];

const STORES = `class Store:
    def save(self, item):
        """Keeps an item."""


class Sql(Store):
    def save(self, item):
        return "é" + quote(item)

    def vacuum(self):
        pass


def quote(text):
    return text
`;

const TILL = `import threading

from shop.stores import Store


def charge(store: Store):
    store.save(1)


def guess(anything):
    anything.vacuum()


def work():
    pass


def spawn():
    threading.Thread(target=work).start()
`;

export const SHOP = {
  'shop/__init__.py': '',
  'shop/stores.py': STORES,
  'app/till.py': TILL,
  'tests/test_till.py': 'from app.till import charge\n\n\ndef test_charge():\n    charge(None)\n',
};

export const HOSTILE_FILES = [...HOSTILE, 'back\\N\\', 'bell\x07\nline'].map((name) => `odd/${name}.js`);

export const ODD = {
  ...Object.fromEntries(HOSTILE_FILES.map((path) => [path, 'function f() { f(); }\n'])),
  'names.js': `function sink() {}\nclass Odd {\n${HOSTILE.map((name) => `  '${name}'() { sink(); }\n`).join('')}}\n`,
};

/** @param {string} name @returns {string} */
export function given(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; start these tests with tests/export/run`);
  return value;
}

/** @param {Record<string, string>} files @returns {(...words: string[]) => Buffer} Runs callweave there. */
export function projectWith(files) {
  const root = join(mkdtempSync(join(given('SCRATCH'), 'export-')), 'sample');
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const program = join(given('SCRATCH'), 'bin/callweave');
  return (...words) => execFileSync(program, ['--root', root, ...words], { maxBuffer: 1 << 28 });
}

/** @returns {Promise<import('playwright-core').Browser>} */
export function startBrowser() {
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  return chromium.launch({ executablePath: given('CHROMIUM'), args });
}
