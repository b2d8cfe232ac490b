// Shows our hover below that of the language's own extension, whose signature matters more.

import * as vscode from 'vscode';
import { HoverRequest } from 'vscode-languageclient/node';
import type { Server } from './server';
import { LANGUAGES } from './settings';

export function showHovers(server: Server): vscode.Disposable {
  // VS Code orders hovers by how closely their selectors match.
  return vscode.languages.registerHoverProvider('*', {
    async provideHover(document, position, token) {
      const { client } = server;
      if (!client || document.uri.scheme !== 'file' || !LANGUAGES.includes(document.languageId)) return undefined;
      const at = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
      return client.protocol2CodeConverter.asHover(await client.sendRequest(HoverRequest.type, at, token));
    },
  });
}
