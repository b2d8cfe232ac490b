// Finds the callweave program, or says how to get it.

import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import * as vscode from 'vscode';
import { settings } from './settings';

const FILE_NAME = process.platform === 'win32' ? 'callweave.exe' : 'callweave';

export function findProgram(): string | undefined {
  const named = settings().path.replace(/^~(?=[/\\])/, () => os.homedir());
  // An editor that is started from the desktop often lacks Cargo's folder on its PATH.
  const searched = [...(process.env.PATH ?? '').split(path.delimiter), path.join(os.homedir(), '.cargo', 'bin')];
  const candidates = named ? [named] : searched.map((folder) => path.join(folder, FILE_NAME));
  // A relative path would lead into whichever project is open.
  return candidates.find((candidate) => path.isAbsolute(candidate) && isExecutable(candidate));
}

export function whyMissing(): string {
  return settings().path
    ? 'The setting callweave.path is not the absolute path of a program.'
    : 'The callweave program was not found. In a clone of its repository, run "cargo install --locked --path .", ' +
        'or name the program in the setting callweave.path.';
}

export async function explainMissing(): Promise<void> {
  const [configure, retry] = ['Open Setting', 'Try Again'];
  const choice = await vscode.window.showErrorMessage(whyMissing(), configure, retry);
  if (choice === configure) await vscode.commands.executeCommand('workbench.action.openSettings', 'callweave.path');
  if (choice === retry) await vscode.commands.executeCommand('callweave.restart');
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
