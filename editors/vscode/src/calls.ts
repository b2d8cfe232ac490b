// Asks our own server for calls. VS Code's commands would ask whichever extension registered last.

import * as vscode from 'vscode';
import {
  type CallHierarchyItem,
  CallHierarchyIncomingCallsRequest,
  CallHierarchyOutgoingCallsRequest,
  CallHierarchyPrepareRequest,
  type Location,
} from 'vscode-languageclient/node';
import type { Server } from './server';

export type Direction = 'callers' | 'callees';

/** The calls between a symbol and one neighbour that go the same way and are equally sure. */
export interface Calls {
  neighbour: CallHierarchyItem;
  /** Such as `dispatch` and `inferred`. */
  marks: string[];
  sites: Location[];
}

export async function symbolAt(server: Server, editor: vscode.TextEditor): Promise<CallHierarchyItem | undefined> {
  const at = server.client?.code2ProtocolConverter.asTextDocumentPositionParams(
    editor.document,
    editor.selection.active,
  );
  return at && (await server.client?.sendRequest(CallHierarchyPrepareRequest.type, at))?.[0];
}

export async function callsOf(server: Server, item: CallHierarchyItem, direction: Direction): Promise<Calls[]> {
  if (direction === 'callers') {
    const found = await server.client?.sendRequest(CallHierarchyIncomingCallsRequest.type, { item });
    return (found ?? []).map(({ from, fromRanges }) =>
      calls(
        from,
        fromRanges.map((range) => ({ uri: from.uri, range })),
      ),
    );
  }
  const found = await server.client?.sendRequest(CallHierarchyOutgoingCallsRequest.type, { item });
  return (found ?? []).map(({ to, fromRanges }) =>
    calls(
      to,
      fromRanges.map((range) => ({ uri: item.uri, range })),
    ),
  );
}

export function definitionOf({ uri, selectionRange }: CallHierarchyItem): Location {
  return { uri, range: selectionRange };
}

/** `FILE:LINE`. */
export function describePlace({ uri, range }: Location): string {
  return `${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))}:${range.start.line + 1}`;
}

/** Tells overloads apart too. */
export function identify({ uri, name, selectionRange }: CallHierarchyItem): string {
  return JSON.stringify([uri, name, selectionRange.start.line]);
}

function calls(neighbour: CallHierarchyItem, sites: Location[]): Calls {
  return { neighbour, sites, marks: (neighbour.data as { marks: string[] } | undefined)?.marks ?? [] };
}
