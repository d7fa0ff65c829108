import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Sandbox, SandboxProvider } from '../ports/sandbox.js';
import { allBeat, assertOnlyBeating, beat } from './sandbox-conformance-commands.js';
import {
  file,
  preview,
  refuses,
  type SandboxChecks,
  serve,
  sh,
  start,
  textOf,
} from './sandbox-conformance-fixtures.js';
import { eventually } from './store-conformance-fixtures.js';

/** The program of a new process that connects to a sandbox. */
const COPY_NOTE = `
  const [module, id] = process.argv.slice(1);
  const provider = await (await import(module)).default();
  const sandbox = await provider.connect(id);
  await (await sandbox.spawn('cp note copy', { kind: 'command', onOutput() {} })).exited;
  await provider.close();`;

async function connected(provider: SandboxProvider, id: string): Promise<Sandbox> {
  const sandbox = await provider.connect(id);
  assert.ok(sandbox, 'The sandbox should still have been there.');
  return sandbox;
}

export const lifecycleChecks: SandboxChecks = {
  async 'is found again, with its files, after its provider has closed'(trial) {
    const { sandbox, provider, newProvider, providerModule } = trial;
    await sandbox.writeFiles([file('note', 'kept')]);
    await provider.close();
    await refuses('closed', () => sh(sandbox, 'true'));
    await refuses('closed', () => trial.create());

    if (providerModule) {
      const args = ['--input-type=module', '--eval', COPY_NOTE, String(providerModule), sandbox.id];
      await promisify(execFile)(process.execPath, args, { timeout: 60_000 });
    }
    const again = await connected(await newProvider(), sandbox.id);
    assert.equal(await textOf(again, providerModule ? 'copy' : 'note'), 'kept');
  },

  async 'after a stop, is either gone or has all its files and no processes'({ sandbox, newProvider }) {
    await sh(sandbox, `echo kept > note; ${beat('background')} &`);
    await allBeat(sandbox, ['background']);
    const { url, headers } = await sandbox.previewAddress();
    await serve(sandbox, 'first');
    await eventually('the server', () => preview(sandbox));
    await sandbox.stop();

    assert.ok(!(await fetch(url, { headers, signal: AbortSignal.timeout(10_000) }).catch(() => undefined))?.ok);
    const again = await (await newProvider()).connect(sandbox.id);
    if (!again) return;
    assert.deepEqual(await sh(again, 'cat note node_modules/dep.js'), { code: 0, output: 'kept\noriginal\n' });
    await assertOnlyBeating(again, []);
  },

  async 'after a detach, either has no server or lets another provider take it over'({ sandbox, newProvider }) {
    await serve(sandbox, 'first');
    const answer = await eventually('the server', () => preview(sandbox));
    const { running } = await sandbox.detach();

    const second = await connected(await newProvider(), sandbox.id);
    const adopted = await serve(second, 'first', { adopt: true });
    await eventually("the server's first words", async () => adopted.output().includes('listening'));
    assert.equal((await eventually('the server', () => preview(second, '/'))) === answer, running);
    await preview(second, '/later');
    await eventually("the server's later words", async () => adopted.output().includes('asked for /later'));
    if (!running) return;

    // Other variables call for another server, and whoever watched the old one is told to let go.
    const third = await connected(await newProvider(), sandbox.id);
    const replacement = await serve(third, 'third', { adopt: true });
    await refuses('closed', () => adopted.exited);
    assert.match(await eventually('the new server', () => preview(third)), /^third/);
    const last = await serve(second, 'third', { adopt: true });
    await refuses('closed', () => replacement.exited);
    await last.kill();
    assert.equal(await preview(second), undefined);
  },

  async 'stops by itself when its time is up, if it outlives its engine'({ sandbox }) {
    const { url, headers } = await sandbox.previewAddress();
    await serve(sandbox, 'first');
    await eventually('the server', () => preview(sandbox));
    await sandbox.keepAlive(2_000);
    await sandbox.detach();

    await eventually('it to stop', () =>
      fetch(url, { headers, signal: AbortSignal.timeout(5_000) }).then(
        ({ ok }) => !ok,
        () => true,
      ),
    );
  },

  async 'ends a command in progress when it is destroyed'({ sandbox, provider }) {
    const shell = await start(sandbox, 'sleep 300');
    await sandbox.destroy();

    const ending = await shell.exited.catch((error) => error.code);
    assert.ok(ending === 'sandbox_lost' || ending > 128, `It should have been killed or lost, and gave ${ending}.`);
    assert.equal(await provider.connect(sandbox.id), undefined);
  },
};
