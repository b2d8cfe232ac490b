// The status bar's account of the index and of the language servers behind it.

import * as vscode from 'vscode';
import { folders, settings } from './settings';

/** The notification `callweave/status`. */
export interface FolderStatus {
  folder: string | null;
  error: string | null;
  files: number;
  symbols: number;
  languages: LanguageStatus[];
}

interface LanguageStatus {
  language: string;
  server: string | null;
  waitingFiles: number;
  problems: string[];
}

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  private readonly byFolder = new Map<string, FolderStatus>();
  private readonly watch = vscode.workspace.onDidChangeWorkspaceFolders(() => this.render());
  private failure: string | undefined;

  constructor() {
    this.item.name = 'callweave';
    this.item.command = { title: 'Show commands', command: 'workbench.action.quickOpen', arguments: ['>callweave: '] };
  }

  reset(): void {
    this.failure = undefined;
    this.byFolder.clear();
    this.render();
  }

  fail(cause: string): void {
    this.failure = cause;
    this.render();
  }

  report(status: FolderStatus): void {
    if (status.folder) this.byFolder.set(vscode.Uri.parse(status.folder).fsPath, status);
    this.render();
  }

  dispose(): void {
    this.item.dispose();
    this.watch.dispose();
  }

  private render(): void {
    const all = folders().map(({ name, uri }) => ({ name, status: this.byFolder.get(uri.fsPath) }));
    this.item.text = this.failure ? '$(error) callweave' : summary(all.map(({ status }) => status));
    // A plain string, since causes quote the project's files.
    this.item.tooltip = this.failure ?? all.map(({ name, status }) => `${name}: ${details(status)}`).join('\n\n');
    this.item.show();
  }
}

function summary(all: (FolderStatus | undefined)[]): string {
  const known = all.filter((status) => status !== undefined);
  if (known.some((status) => status.error)) return '$(error) callweave';
  if (known.length < all.length) return '$(sync~spin) callweave: indexing';
  const symbols = counted(sum(known.map((status) => status.symbols)), 'symbol');
  if (!settings().usesServers) return `$(type-hierarchy) callweave: ${symbols}, syntax only`;
  const languages = known.flatMap((status) => status.languages);
  const waiting = sum(languages.filter((language) => !isUnserved(language)).map((language) => language.waitingFiles));
  if (waiting > 0) return `$(sync~spin) callweave: ${counted(waiting, 'file')} to check`;
  return `$(${languages.some((language) => language.problems.length > 0) ? 'warning' : 'type-hierarchy'}) callweave: ${symbols}`;
}

function details(status: FolderStatus | undefined): string {
  if (!status) return 'indexing';
  if (status.error) return status.error;
  const size = `${counted(status.symbols, 'symbol')} in ${counted(status.files, 'file')}`;
  if (settings().usesServers) return [size, ...status.languages.map(serverState)].join('\n');
  return `${size}\nNo language server is asked ${vscode.workspace.isTrusted ? '(callweave.languageServers)' : 'in Restricted Mode'}.`;
}

function serverState(status: LanguageStatus): string {
  const { language, server, waitingFiles, problems } = status;
  const progress = waitingFiles > 0 ? `${counted(waitingFiles, 'file')} to check` : 'checked';
  const state = isUnserved(status) ? 'syntax only' : progress + (server ? ` by ${server}` : '');
  return [`${language}: ${state}`, ...problems].join('. ');
}

function isUnserved({ server, problems }: LanguageStatus): boolean {
  return !server && problems.length > 0;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function counted(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}
