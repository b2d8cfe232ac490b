// The symbol that the tree and the graph are about. It follows the cursor, unless it is pinned.

import * as vscode from 'vscode';
import type { CallHierarchyItem, Location } from 'vscode-languageclient/node';
import { identify, symbolAt } from './calls';
import type { Server } from './server';

const PAUSE_MS = 250;

export class Focus implements vscode.Disposable {
  symbol: CallHierarchyItem | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires for another symbol, and when the calls of the same one may have changed. */
  readonly onDidChange = this.changed.event;
  private readonly visibleViews = new Set<object>();
  private readonly listeners: vscode.Disposable;
  private isPinned = false;
  private isOutdated = false;
  /** Where a view has sent the cursor. Following it there would replace the list that the user is going through. */
  private visited: vscode.Location | undefined;
  private timer: NodeJS.Timeout | undefined;
  private lastLook = 0;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const outdate = (): void => {
      this.isOutdated = true;
      this.lookSoon();
    };
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(() => this.lookSoon()),
      vscode.window.onDidChangeTextEditorSelection(() => this.lookSoon()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme === 'file') outdate();
      }),
      server.onDidChangeIndex(outdate),
    );
  }

  /** Nothing is asked while no view is visible. */
  noteVisibility(view: object, isVisible: boolean): void {
    if (isVisible) this.visibleViews.add(view);
    else this.visibleViews.delete(view);
    this.lookSoon();
  }

  async pin(isPinned: boolean): Promise<void> {
    this.isPinned = isPinned;
    this.lookSoon();
    await vscode.commands.executeCommand('setContext', 'callweave.isPinned', isPinned);
  }

  moveTo(symbol: CallHierarchyItem | undefined): void {
    const isAnother = symbol && (!this.symbol || identify(symbol) !== identify(this.symbol));
    // Between functions the last one stays.
    this.symbol = symbol ?? this.symbol;
    if (isAnother || this.isOutdated) this.changed.fire();
    this.isOutdated = false;
  }

  async moveToCursor(): Promise<void> {
    const [editor, look] = [vscode.window.activeTextEditor, ++this.lastLook];
    const symbol = editor && (await symbolAt(this.server, editor));
    if (look === this.lastLook) this.moveTo(symbol);
  }

  async visit({ uri, range: { start, end } }: Location): Promise<void> {
    const selection = new vscode.Range(start.line, start.character, end.line, end.character);
    this.visited = new vscode.Location(vscode.Uri.parse(uri), selection);
    await vscode.window.showTextDocument(this.visited.uri, { selection, preserveFocus: true });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private lookSoon(): void {
    clearTimeout(this.timer);
    if (this.visibleViews.size === 0) return;
    this.timer = setTimeout(() => {
      if (this.isPinned || this.isVisiting()) this.moveTo(undefined);
      else this.moveToCursor().catch((error: unknown) => this.log.warn(String(error)));
    }, PAUSE_MS);
  }

  private isVisiting(): boolean {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !this.visited) return false;
    return editor.document.uri.fsPath === this.visited.uri.fsPath && editor.selection.isEqual(this.visited.range);
  }
}
