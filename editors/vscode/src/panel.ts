// Hosts the page of the graph. The page gets names only as data, and can name only the places that it was sent.

import * as vscode from 'vscode';
import type { Drawing, Wish } from './drawing';
import type { Focus } from './focus';
import { Neighbourhood } from './neighbourhood';
import type { Server } from './server';

export class GraphPanel implements vscode.WebviewViewProvider {
  private shown = new Neighbourhood();
  private depth = 2;
  private lastDrawing = 0;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
    private readonly assets: vscode.Uri,
  ) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    view.webview.options = { enableScripts: true, localResourceRoots: [this.assets] };
    view.webview.html = this.page(view.webview);
    this.focus.noteVisibility(view, view.visible);
    const listeners = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((wish: Wish) => this.grant(view, wish)),
      view.onDidChangeVisibility(() => this.focus.noteVisibility(view, view.visible)),
      this.focus.onDidChange(() => this.draw(view)),
    );
    view.onDidDispose(() => {
      listeners.dispose();
      this.focus.noteVisibility(view, false);
    });
  }

  private async grant(view: vscode.WebviewView, wish: Wish): Promise<void> {
    switch (wish.kind) {
      case 'ready':
        return this.draw(view);
      case 'depth':
        this.depth = wish.depth;
        return this.draw(view);
      case 'centre':
        this.focus.moveTo(this.shown.symbols.get(wish.id));
        return;
      case 'visit': {
        const place = this.shown.places.get(wish.id);
        if (place) await this.focus.visit(place);
      }
    }
  }

  private async draw(view: vscode.WebviewView): Promise<void> {
    if (!view.visible) return;
    const [{ symbol }, { depth }, turn] = [this.focus, this, ++this.lastDrawing];
    let [found, note] = [new Neighbourhood(), 'Put the cursor in a function to see the calls around it.'];
    try {
      if (symbol) found = await Neighbourhood.around(this.server, symbol, depth);
    } catch (error) {
      note = error instanceof Error ? error.message : String(error);
    }
    if (turn !== this.lastDrawing) return;
    this.shown = found;
    await view.webview.postMessage({
      nodes: [...found.nodes.values()],
      edges: [...found.edges.values()],
      depth,
      note,
    } satisfies Drawing);
  }

  private page(webview: vscode.Webview): string {
    const address = (file: string): string => webview.asWebviewUri(vscode.Uri.joinPath(this.assets, file)).toString();
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
    return `<!DOCTYPE html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy" content="${policy}">
          <link rel="stylesheet" href="${address('graph.css')}">
        </head>
        <body><script src="${address('graph.js')}"></script></body>
      </html>`;
  }
}
