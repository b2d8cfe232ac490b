// Wires the parts together.

import * as vscode from 'vscode';
import { Focus } from './focus';
import { showHovers } from './hover';
import { Maintenance } from './maintenance';
import { McpServers } from './mcp';
import { GraphPanel } from './panel';
import { Server } from './server';
import { LANGUAGES, onDidChangeSettings } from './settings';
import { StatusItem } from './status';
import { showTree } from './tree';

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const { executeCommand, registerCommand } = vscode.commands;
  const log = vscode.window.createOutputChannel('callweave', { log: true });
  const [status, maintenance, mcp] = [new StatusItem(), new Maintenance(), new McpServers()];
  const server = (running = new Server(status, log));
  const focus = new Focus(server, log);
  const panel = new GraphPanel(server, focus, vscode.Uri.joinPath(context.extensionUri, 'dist'));
  const restart = (): Promise<void> => {
    mcp.refresh();
    return server.restart();
  };
  const show = (view: string): Promise<unknown> => Promise.all([focus.moveToCursor(), executeCommand(`${view}.focus`)]);

  context.subscriptions.push(
    log,
    status,
    maintenance,
    focus,
    showHovers(server),
    showTree(server, focus),
    vscode.window.registerWebviewViewProvider('callweave.graph', panel),
    vscode.lm.registerMcpServerDefinitionProvider('callweave', mcp),
    vscode.workspace.onDidChangeWorkspaceFolders(() => mcp.refresh()),
    onDidChangeSettings(() => void restart()),
    registerCommand('callweave.showCalls', () => show('callweave.calls')),
    registerCommand('callweave.showGraph', () => show('callweave.graph')),
    registerCommand('callweave.pin', () => focus.pin(true)),
    registerCommand('callweave.unpin', () => focus.pin(false)),
    registerCommand('callweave.rebuild', () => maintenance.rebuild()),
    registerCommand('callweave.doctor', () => maintenance.doctor()),
    registerCommand('callweave.restart', restart),
  );
  await executeCommand('setContext', 'callweave.languages', LANGUAGES);
  await executeCommand('setContext', 'callweave.isActive', true);
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
