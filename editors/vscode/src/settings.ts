// What the user has chosen, within what workspace trust allows.

import * as vscode from 'vscode';

import { activationEvents } from '../package.json';

export const LANGUAGES = activationEvents.map((event) => event.replace('onLanguage:', ''));

export interface Settings {
  path: string;
  isCompanion: boolean;
  counts: string;
  usesServers: boolean;
}

export function settings(): Settings {
  const chosen = vscode.workspace.getConfiguration('callweave');
  return {
    path: chosen.get('path', ''),
    isCompanion: chosen.get('mode') !== 'standalone',
    counts: chosen.get('counts', 'lenses'),
    usesServers: vscode.workspace.isTrusted && chosen.get('languageServers') !== false,
  };
}

export function serverFlags(): string[] {
  return settings().usesServers ? [] : ['--syntax-only'];
}

export function folders(): vscode.WorkspaceFolder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter((folder) => folder.uri.scheme === 'file');
}

/** Calls `listener` when any of the above may give another answer, other than by a change of folders. */
export function onDidChangeSettings(listener: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidGrantWorkspaceTrust(listener),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('callweave')) listener();
    }),
  );
}
