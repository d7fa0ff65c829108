import assert from 'node:assert/strict';
import { runCommand } from '../live/run-command.js';
import type { Sandbox } from '../ports/sandbox.js';
import {
  file,
  list,
  pathsIn,
  preview,
  refuses,
  type SandboxChecks,
  serve,
  sh,
  start,
  TEMPLATE,
  textOf,
} from './sandbox-conformance-fixtures.js';
import { eventually } from './store-conformance-fixtures.js';

/** Writes a file again and again, which shows that it lives without needing to see its process. */
export const beat = (name: string): string =>
  `bash -c 'while :; do mkdir -p beats; : > beats/${name}; sleep 0.05; done'`;

/** A shell with children of each kind: plain, deaf to SIGTERM, and in a group of its own. */
const FAMILY = `(${beat('child')}) & (trap '' TERM; ${beat('deaf')}) & set -m; ${beat('own-group')} & wait`;
const MEMBERS = ['child', 'deaf', 'own-group'];

export async function allBeat(sandbox: Sandbox, names: string[]): Promise<void> {
  await eventually(`${names.join(', ')} to run`, async () => {
    const paths = await pathsIn(sandbox, { under: ['beats'] });
    return names.every((name) => paths.includes(`beats/${name}`));
  });
}

export async function assertOnlyBeating(sandbox: Sandbox, names: string[]): Promise<void> {
  await sh(sandbox, 'rm -f beats/*; sleep 0.4');
  await allBeat(sandbox, names);
  assert.deepEqual(
    await pathsIn(sandbox, { under: ['beats'] }),
    names.map((name) => `beats/${name}`),
  );
}

export const commandChecks: SandboxChecks = {
  async "has the template's dependencies, and lets commands change all that the engine wrote"({ sandbox }) {
    await sandbox.writeFiles([file('new/deep/note', 'one\n')]);
    const command = 'pwd; ./start; echo two >> new/deep/note; echo more >> node_modules/dep.js; touch new/deep/other';

    assert.deepEqual(await sh(sandbox, `set -e; ${command}`), { code: 0, output: `${sandbox.directory}\nran\n` });
    assert.equal(await textOf(sandbox, 'new/deep/note'), 'one\ntwo\n');
    assert.equal(await textOf(sandbox, 'node_modules/dep.js'), 'original\nmore\n');
  },

  async "reports a template's failed install with its output"({ create }) {
    const template = { ...TEMPLATE, id: 'conformance-fails', installCommand: 'echo "no such" package; exit 7' };
    await assert.rejects(create(template), { code: 'install_failed', message: /no such package/ });
  },

  async 'shows in a scan what a command has changed'({ sandbox }) {
    const before = await list(sandbox);
    await sh(sandbox, 'chmod 700 bin/*; rm index.html; ln -sf elsewhere start; mkfifo pipe');
    const after = await list(sandbox);

    assert.deepEqual(
      after.map(({ path, mode, target }) => [path, target ?? mode]),
      [
        ['bin/run me.sh', 0o700],
        ['start', 'elsewhere'],
      ],
    );
    assert.notEqual(after[0]?.version, before[0]?.version);
    assert.equal(await textOf(sandbox, 'pipe'), 'special');
  },

  async 'follows links that stay inside, and refuses those that lead out'({ sandbox }) {
    await sh(sandbox, 'ln -s ../index.html bin/relative; ln -s "$PWD/bin" absolute; ln -s .. up; ln -s /etc out');

    assert.deepEqual(await sandbox.realPaths(['absolute/relative', 'absolute/new', '.']), [
      'index.html',
      'bin/new',
      '.',
    ]);
    await sandbox.writeFiles([file('absolute/relative', 'changed')]);
    assert.equal(await textOf(sandbox, 'index.html'), 'changed');
    for (const attempt of [
      () => textOf(sandbox, 'out/hosts'),
      () => sandbox.writeFiles([file('up/new')]),
      () => sandbox.writeLinks([{ path: 'up/new', target: 'x' }]),
      () => sandbox.deleteFiles(['up/new']),
      () => list(sandbox, { under: ['up'] }),
    ]) {
      await refuses('outside_project', attempt);
    }
  },

  async 'gives both outputs in order, whole characters, and the exit code'({ sandbox }) {
    const command = String.raw`echo a; echo b >&2; printf '\303'; sleep 0.05; printf '\251'; exit 3`;
    assert.deepEqual(await sh(sandbox, command), { code: 3, output: 'a\nb\né' });
    assert.equal((await sh(sandbox, 'seq 200000')).output.length, 1_288_895);
    assert.equal((await sh(sandbox, 'no-such-program')).code, 127);
    assert.equal((await sh(sandbox, 'kill -9 $$')).code, 137);
  },

  async 'streams output while the command runs'({ sandbox }) {
    const shell = await start(sandbox, 'echo first; until [ -e go ]; do sleep 0.05; done; echo second');
    await eventually('the first line', async () => shell.output() === 'first\n');
    await sandbox.writeFiles([file('go')]);

    assert.deepEqual([await shell.exited, shell.output()], [0, 'first\nsecond\n']);
  },

  async 'passes variables as they are, and a long command whole'({ sandbox }) {
    const value = `it's "$HOME" \`id\` é\nnext`;
    assert.equal((await sh(sandbox, 'printf %s "$VALUE"', { env: { VALUE: value } })).output, value);
    assert.equal((await sh(sandbox, `printf %s ${'x'.repeat(100_000)} | wc -c`)).output.trim(), '100000');
  },

  async 'gives a command CI and no input, and a server open input and no CI'({ sandbox }) {
    const probe = 'read -t 1; echo "$(($? > 128)) CI=$CI"; [ ! -t 1 ]';
    assert.deepEqual(await sh(sandbox, probe), { code: 0, output: '0 CI=true\n' });
    assert.deepEqual(await sh(sandbox, probe, { kind: 'server' }), { code: 0, output: '1 CI=\n' });
  },

  async 'returns when the shell exits, and leaves its background running'({ sandbox }) {
    const talker = `while :; do echo talk >&2 || exit; mkdir -p beats; : > beats/talker; sleep 0.05; done`;
    assert.equal((await sh(sandbox, `(${talker}) & nohup ${beat('quiet')} > log 2>&1 & exit 4`)).code, 4);
    await allBeat(sandbox, ['quiet', 'talker']);
    await assertOnlyBeating(sandbox, ['quiet', 'talker']);
  },

  async 'kills the whole tree of one command, after a chance to tidy up, and no other'({ sandbox }) {
    await start(sandbox, beat('spared'));
    const shell = await start(sandbox, `trap 'echo yes > tidied' TERM; ${FAMILY}`);
    await allBeat(sandbox, MEMBERS);
    await shell.kill();

    await assertOnlyBeating(sandbox, ['spared']);
    assert.equal(await textOf(sandbox, 'tidied'), 'yes\n');
  },

  async 'kills a command that has only just started, and one that has ended'({ sandbox }) {
    const shell = await start(sandbox, 'sleep 300');
    await shell.kill();
    assert.ok((await shell.exited) > 128);
    await shell.kill();
  },

  async 'leaves nothing running after a timeout'({ sandbox }) {
    const { signal } = new AbortController();
    const { timedOut } = await runCommand(sandbox, FAMILY, { kind: 'command', timeoutMs: 1_000, signal });
    assert.equal(timedOut, true);
    await assertOnlyBeating(sandbox, []);
  },

  async 'leaves nothing running after an abort, though the command floods its output'({ sandbox }) {
    const controller = new AbortController();
    const options = { kind: 'command', timeoutMs: 600_000, signal: controller.signal } as const;
    const result = runCommand(sandbox, `yes & ${FAMILY}`, options);
    await allBeat(sandbox, MEMBERS).finally(() => controller.abort());

    assert.equal((await result).exitCode, undefined);
    await assertOnlyBeating(sandbox, []);
  },

  async 'serves a preview from a background server, follows no redirect, and frees the port'({ sandbox }) {
    assert.equal(await preview(sandbox), undefined);
    const first = await serve(sandbox, 'first');
    assert.match(await eventually('the server', () => preview(sandbox, '/a b?c=d')), /^first \S+ \/a%20b\?c=d$/);
    assert.equal((await sandbox.fetchPreview('/away', { signal: AbortSignal.timeout(10_000) })).status, 302);
    await eventually("the server's output", async () => first.output().includes('asked for /away'));

    await first.kill();
    assert.equal(await preview(sandbox), undefined);
    await serve(sandbox, 'second');
    assert.match(await eventually('the second server', () => preview(sandbox)), /^second/);
  },

  async 'takes no other fault for the loss of the sandbox'({ sandbox, provider }) {
    const { signal } = new AbortController();
    await sh(sandbox, 'echo "The sandbox was not found. No such container" >&2; rm -rf ./*; kill -9 $$');
    await sandbox.previewAddress();
    for (const attempt of [
      () => sandbox.fetchPreview('/', { signal }),
      () => sandbox.writeFiles([file('n'.repeat(300))]),
      () => list(sandbox, { under: ['missing/folder'] }),
      () => sh(sandbox, 'cd missing/folder'),
    ]) {
      await attempt().catch((error) => assert.notEqual(error.code, 'sandbox_lost'));
    }

    assert.equal(await textOf(sandbox, 'index.html'), 'missing');
    assert.ok(await provider.connect(sandbox.id));
  },
};
