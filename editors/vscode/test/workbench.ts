// What a user does in VS Code, and sees there.

import assert from 'node:assert/strict';
import * as path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { given } from './code-server';

/** Only turns a hang into a failure. */
export const PATIENCE_MS = 60_000;

/** Waits until the elements hold these texts. */
export async function expectTexts(elements: Locator, expected: string[]): Promise<void> {
  const read = async (): Promise<string[]> =>
    (await elements.allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim());
  const deadline = Date.now() + PATIENCE_MS;
  let seen = await read();
  for (; !isDeepStrictEqual(seen, expected) && Date.now() < deadline; seen = await read()) await sleep(100);
  assert.deepEqual(seen, expected);
}

export class Workbench {
  readonly lenses: Locator;
  readonly status: Locator;
  readonly peek: Locator;
  readonly calls: Locator;
  readonly graph: FrameLocator;

  constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE_MS);
    this.lenses = page.locator('.codelens-decoration a');
    this.status = page.locator('[id="callweave.callweave.status"]');
    this.peek = page.locator('.peekview-widget');
    this.calls = page.getByRole('tree', { name: 'Calls' }).getByRole('treeitem');
    this.graph = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  async command(title: string): Promise<void> {
    await this.quickOpen(`>${title}`);
    await this.pick(title);
  }

  async pick(label: string): Promise<void> {
    await this.page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first().click();
  }

  async open(file: string, line: number, column: number): Promise<void> {
    await this.quickOpen(`${file}:${line}:${column}`);
    await this.pick(file);
    await this.expectCursor(file, line, column);
  }

  async expectCursor(file: string, line: number, column: number): Promise<void> {
    await expectTexts(this.page.locator('.tab.active .label-name'), [file]);
    await this.page
      .locator('[id="status.editor.selection"]', { hasText: new RegExp(`Ln ${line}, Col ${column}\\b`) })
      .waitFor();
  }

  async expectOutput(text: string | RegExp): Promise<void> {
    await this.page.locator('.output-view .view-line', { hasText: text }).first().waitFor();
  }

  async screenshot(name: string): Promise<void> {
    await this.page.mouse.move(24, 500);
    await this.page.waitForTimeout(500);
    await this.page.screenshot({ path: path.join(given('SCREENSHOTS'), `vscode-${name}.png`) });
  }

  private async quickOpen(text: string): Promise<void> {
    await this.page.keyboard.press('F1');
    await this.page.locator('.quick-input-box input').fill(text);
  }
}
