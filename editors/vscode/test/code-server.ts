// A real code-server with the packaged extension, in the scratch home that `test/run` has made.

import assert from 'node:assert/strict';
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { createInterface } from 'node:readline';

const DATA = path.join(os.homedir(), '.local/share/code-server');

export function given(variable: string): string {
  return process.env[variable] || assert.fail(`${variable} is not set; start this with test/run`);
}

/** The editor takes up changes while it runs. */
export function writeSettings(scope: 'User' | 'Machine', settings: object): void {
  fs.mkdirSync(path.join(DATA, scope), { recursive: true });
  fs.writeFileSync(path.join(DATA, scope, 'settings.json'), JSON.stringify(settings));
}

export class CodeServer {
  private constructor(
    private readonly child: ChildProcess,
    readonly address: string,
  ) {}

  static async start(): Promise<CodeServer> {
    const bin = path.join(given('CODE_SERVER'), 'bin');
    // Only the system's folders, so that a callweave which the user has installed is not found.
    const env = { ...process.env, PATH: `${bin}:/usr/bin:/bin`, EXTENSIONS_GALLERY: '{}' };
    execFileSync('code-server', ['--install-extension', path.resolve('callweave.vsix')], { env });
    const flags = ['--auth=none', '--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
    const child = spawn('code-server', flags, { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    for await (const line of createInterface(child.stdout)) {
      const address = /listening on (http:\S+)/.exec(line)?.[1];
      if (!address) continue;
      child.stdout.resume();
      return new CodeServer(child, address);
    }
    assert.fail('code-server ended before it listened');
  }

  /** Its whole process group, which holds the extension host and our server. */
  async stop(): Promise<void> {
    process.kill(-(this.child.pid ?? assert.fail('code-server has no id')), 'SIGKILL');
    await once(this.child, 'exit');
  }
}
