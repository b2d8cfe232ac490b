// The side view: the callers and callees of the symbol in focus, to any depth.

import * as vscode from 'vscode';
import { type CallHierarchyItem, SymbolKind } from 'vscode-languageclient/node';
import { type Calls, type Direction, callsOf, definitionOf, describePlace } from './calls';
import type { Focus } from './focus';
import type { Server } from './server';

const VISIT = 'callweave.visit';
const ICONS = new Map<SymbolKind, string>([
  [SymbolKind.File, 'symbol-file'],
  [SymbolKind.Class, 'symbol-class'],
  [SymbolKind.Property, 'symbol-property'],
  [SymbolKind.Field, 'symbol-field'],
  [SymbolKind.Variable, 'symbol-variable'],
]);

interface Row extends vscode.TreeItem {
  children(): Row[] | Promise<Row[]>;
}

export function showTree(server: Server, focus: Focus): vscode.Disposable {
  const rows = new Rows(server);
  const view = vscode.window.createTreeView<Row>('callweave.calls', {
    treeDataProvider: {
      onDidChangeTreeData: focus.onDidChange,
      getTreeItem: (row) => row,
      getChildren: (row) => row?.children() ?? rows.around(focus.symbol),
    },
  });
  focus.noteVisibility(view, view.visible);
  return vscode.Disposable.from(
    view,
    view.onDidChangeVisibility(({ visible }) => focus.noteVisibility(view, visible)),
    vscode.commands.registerCommand(VISIT, focus.visit.bind(focus)),
  );
}

class Rows {
  constructor(private readonly server: Server) {}

  async around(symbol: CallHierarchyItem | undefined): Promise<Row[]> {
    return symbol ? Promise.all([this.heading(symbol, 'callers'), this.heading(symbol, 'callees')]) : [];
  }

  private async heading(symbol: CallHierarchyItem, direction: Direction): Promise<Row> {
    const children = await this.neighbours(symbol, direction);
    const { Expanded, None } = vscode.TreeItemCollapsibleState;
    const label = `${direction === 'callers' ? 'Callers' : 'Callees'} of ${symbol.name}`;
    return Object.assign(new vscode.TreeItem(label, children.length > 0 ? Expanded : None), {
      description: children.length > 0 ? undefined : 'none known',
      iconPath: new vscode.ThemeIcon(direction === 'callers' ? 'call-incoming' : 'call-outgoing'),
      children: () => children,
    });
  }

  private async neighbours(symbol: CallHierarchyItem, direction: Direction): Promise<Row[]> {
    return (await callsOf(this.server, symbol, direction)).map((calls) => this.neighbour(calls, direction));
  }

  private neighbour({ neighbour, marks, sites }: Calls, direction: Direction): Row {
    const place = (direction === 'callers' ? sites[0] : undefined) ?? definitionOf(neighbour);
    const notes = sites.length > 1 ? [...marks, `${sites.length} calls`] : marks;
    const description = [...notes, describePlace(place)].join(' · ');
    return Object.assign(new vscode.TreeItem(neighbour.name, vscode.TreeItemCollapsibleState.Collapsed), {
      description,
      tooltip: `${neighbour.name}\n${description}`,
      iconPath: new vscode.ThemeIcon(ICONS.get(neighbour.kind) ?? 'symbol-method'),
      command: { title: 'Go to code', command: VISIT, arguments: [place] },
      children: () => this.neighbours(neighbour, direction),
    });
  }
}
