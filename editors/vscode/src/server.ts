// Runs `callweave lsp`: one process for all workspace folders.

import * as vscode from 'vscode';
import { LanguageClient, RevealOutputChannelOn, State } from 'vscode-languageclient/node';
import { showList } from './lists';
import { explainMissing, findProgram, whyMissing } from './program';
import { LANGUAGES, folders, serverFlags, settings } from './settings';
import type { FolderStatus, StatusItem } from './status';

export class Server {
  private current: LanguageClient | undefined;
  private lastChange = Promise.resolve();
  private readonly indexChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeIndex = this.indexChanged.event;

  constructor(
    private readonly status: StatusItem,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.end();
      await this.begin();
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.end());
  }

  /** Two settings that change in quick succession must not leave two servers. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.lastChange = this.lastChange.then(change).catch((error: unknown) => this.status.fail(String(error)));
    return this.lastChange;
  }

  private async end(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  private async begin(): Promise<void> {
    // With no folder, the server would index whichever one it was started in.
    if (folders().length === 0) {
      this.status.fail('callweave works on folders, and none is open.');
      return;
    }
    const command = findProgram();
    if (!command) {
      this.status.fail(whyMissing());
      void explainMissing();
      return;
    }
    const client = this.clientOf(command);
    client.onNotification('callweave/status', (status: FolderStatus) => {
      this.status.report(status);
      this.indexChanged.fire();
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Starting) this.status.reset();
      if (newState === State.Stopped && this.current === client)
        this.status.fail('The server has stopped. See its log.');
    });
    this.current = client;
    await client.start();
  }

  private clientOf(command: string): LanguageClient {
    const { isCompanion, counts } = settings();
    const args = ['lsp', ...(isCompanion ? ['--companion'] : []), ...serverFlags()];
    const client: LanguageClient = new LanguageClient(
      'callweave',
      { command, args },
      {
        documentSelector: LANGUAGES.map((language) => ({ scheme: 'file', language })),
        outputChannel: this.log,
        // The server gives the cause once. Each request that it fails would be one more notification.
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: {
          codeLenses: counts === 'lenses',
          inlayHints: counts === 'hints',
          // They would put a light bulb on every name.
          codeActions: false,
          showsLists: true,
          showsStatus: true,
        },
        middleware: {
          // See hover.ts.
          provideHover: () => undefined,
          executeCommand: async (name, given, next) => showList(client, given[0], await next(name, given)),
        },
      },
    );
    return client;
  }
}
