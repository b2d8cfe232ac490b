// The commands that run the program by itself, and show what it prints.

import { execFile } from 'node:child_process';
import * as vscode from 'vscode';
import { explainMissing, findProgram } from './program';
import { folders, serverFlags } from './settings';

export class Maintenance implements vscode.Disposable {
  private readonly output = vscode.window.createOutputChannel('callweave commands');

  rebuild(): Promise<void> {
    return this.run('rebuilding the index', ['index', '--rebuild', ...serverFlags()]);
  }

  doctor(): Promise<void> {
    return this.run('looking for language servers', ['doctor']);
  }

  dispose(): void {
    this.output.dispose();
  }

  private async run(activity: string, args: string[]): Promise<void> {
    const program = findProgram();
    if (!program) return explainMissing();
    const folder = folders().length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders()[0];
    if (!folder) return;
    const progress = { location: vscode.ProgressLocation.Window, title: `callweave: ${activity}` };
    const printed = await vscode.window.withProgress(progress, () =>
      printedBy(program, [...args, '--root', folder.uri.fsPath]),
    );
    this.output.replace(`$ callweave ${args.join(' ')}\n${printed}`);
    this.output.show(true);
  }
}

function printedBy(program: string, args: string[]): Promise<string> {
  return new Promise((resolve) => {
    execFile(program, args, (error, stdout, stderr) => resolve(stdout + (stderr || (error?.message ?? ''))));
  });
}
