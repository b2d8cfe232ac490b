// Shows the places behind a lens in the editor's own peek view.

import * as vscode from 'vscode';
import type { LanguageClient, Location, Position } from 'vscode-languageclient/node';

/** Takes the argument and the result of the server's command `callweave.list`. */
export async function showList(client: LanguageClient, argument: unknown, result: unknown): Promise<void> {
  const convert = client.protocol2CodeConverter;
  const { uri, position } = argument as { uri: string; position: Position };
  const places = ((result as Location[] | null) ?? []).map((place) => convert.asLocation(place));
  const [anchor, peeksAtOneToo] = [[convert.asUri(uri), convert.asPosition(position)], true];
  await vscode.commands.executeCommand(
    'editor.action.goToLocations',
    ...anchor,
    places,
    'peek',
    'None is known.',
    peeksAtOneToo,
  );
}
