// Offers VS Code's agents one MCP server for each workspace folder.

import * as vscode from 'vscode';
import { findProgram } from './program';
import { folders, serverFlags } from './settings';

export class McpServers implements vscode.McpServerDefinitionProvider {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeMcpServerDefinitions = this.changed.event;

  refresh(): void {
    this.changed.fire();
  }

  provideMcpServerDefinitions(): vscode.McpServerDefinition[] {
    const program = findProgram();
    if (!program || !vscode.workspace.isTrusted) return [];
    return folders().map(({ name, uri }, _, all) => {
      const label = all.length > 1 ? `callweave (${name})` : 'callweave';
      return new vscode.McpStdioServerDefinition(label, program, ['mcp', '--root', uri.fsPath, ...serverFlags()]);
    });
  }
}
