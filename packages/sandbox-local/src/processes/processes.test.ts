import { spawn } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../../../test/support/machine.js';
import { tether } from '../../../../test/support/tether.js';
import { isolations, newSandbox, setUp, sh, template, withBubblewrap } from '../../test/fixtures.js';

afterEach(() => void vi.unstubAllEnvs());

describe.each(isolations)('processes, with isolation %s', (isolation) => {
  it('gives a command no input and no terminal, and a server open input and no CI', async () => {
    vi.stubEnv('CI', '1');
    const { sandbox } = await newSandbox({ isolation });
    const probe = `node -e "process.stdin.on('end', () => console.log('ended')).resume(); setTimeout(process.exit, 300)"; echo "CI=$CI"`;

    expect(await sh(sandbox, `printf 'Name? '; read n; [ -t 1 ] || echo $PAGER`)).toEqual({
      code: 0,
      output: 'Name? cat\n',
    });
    expect((await sh(sandbox, probe)).output).toBe('ended\nCI=true\n');
    expect((await sh(sandbox, probe, 'server')).output).toBe('CI=\n');
  });

  it('returns when the shell exits, and ends what it left in the background on close', async () => {
    const { hold, holdStubbornly, daemonise, alive, env } = await tether();
    const { sandbox, provider } = await newSandbox({ isolation, env });
    // Only Linux can find a process that has left its group.
    const commands = [
      `${hold} &`,
      `nohup ${holdStubbornly} > log 2>&1 &`,
      ...(process.platform === 'linux' ? [daemonise] : []),
    ];

    for (const command of commands)
      expect(await sh(sandbox, `${command}\necho done`)).toEqual({ code: 0, output: 'done\n' });
    await expect.poll(alive).toBe(commands.length);

    await provider.close();
    await expect.poll(alive).toBe(0);
    await expect(sh(sandbox, 'true')).rejects.toMatchObject({ code: 'closed' });
  });

  it('has freed the port of a server that it had to force, so that the preview keeps its address', async () => {
    const { sandbox } = await newSandbox({ isolation });
    const address = await sandbox.previewAddress();
    // The kernel frees a process's memory before it closes its sockets.
    const program = `process.on('SIGTERM', () => {}); globalThis.held = Buffer.alloc(2 ** 30, 1);
      require('node:net').createServer().listen(${address.port}, '${address.host}', () => console.log('up'))`;
    const onOutput = vi.fn();
    const server = await sandbox.spawn(`node -e "${program}" & wait`, { kind: 'server', onOutput });
    await expect.poll(() => onOutput.mock.calls.join()).toContain('up\n');

    await server.kill();

    expect(await sandbox.previewAddress()).toEqual(address);
  });

  it('leaves nothing running when the host is killed', async () => {
    const { root, sandbox } = await newSandbox({ isolation });
    const { holdStubbornly, daemonise, alive, env } = await tether();
    const script = `
      const { localSandbox } = await import(${JSON.stringify(new URL('../../dist/index.js', import.meta.url))});
      const sandbox = await localSandbox(${JSON.stringify({ root, isolation, env })}).connect('${sandbox.id}');
      await sandbox.spawn(${JSON.stringify(`${daemonise}; ${holdStubbornly} & ${holdStubbornly}`)}, { kind: 'server', onOutput() {} });`;
    const host = spawn(process.execPath, ['--input-type=module', '--eval', script], { stdio: 'inherit' });
    onTestFinished(() => void host.kill('SIGKILL'));
    await expect.poll(alive).toBe(3);

    host.kill('SIGKILL');

    await expect.poll(alive).toBe(0);
  });

  it("passes on the host's registry, proxy and certificates, and nothing else", async () => {
    const certificate = join(await tempFolder(), 'ca.pem');
    await writeFile(certificate, 'a certificate');
    vi.stubEnv('ANTHROPIC_API_KEY', 'hush');
    vi.stubEnv('npm_config_registry', 'http://127.0.0.1:9/npm/');
    vi.stubEnv('HTTPS_PROXY', 'http://me:hush@127.0.0.1:9');
    vi.stubEnv('SSL_CERT_FILE', certificate);
    const { create } = await setUp({ isolation, env: { GREETING: 'hello' } });
    const sandbox = await create(template('[[ $HTTPS_PROXY == *me:hush@* && -z $ANTHROPIC_API_KEY ]]'));

    const { output } = await sh(sandbox, 'echo $GREETING $HTTPS_PROXY; npm config get registry; cat "$SSL_CERT_FILE"');
    expect(output).toBe('hello http://127.0.0.1:9\nhttp://127.0.0.1:9/npm/\na certificate');
    expect((await sh(sandbox, 'env')).output).not.toContain('hush');
    expect((await sh(sandbox, 'env', 'server')).output).not.toContain('hush');
  });
});

describe.runIf(withBubblewrap)('bubblewrap', () => {
  it("hides the host's files, other projects and the host's processes", async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', 'hush');
    const { sandbox, create, onHost } = await newSandbox({});
    const hidden = [onHost(await create()), import.meta.filename, `/proc/${process.pid}/cwd/package.json`];

    for (const path of hidden) expect((await sh(sandbox, `ls '${path}'`)).output).toContain('No such file');
    const { output } = await sh(sandbox, 'cat /proc/[0-9]*/environ');
    expect(output).toContain('HOME=');
    expect(output).not.toContain('hush');
    expect((await sh(sandbox, '[ -w /usr/bin ] || echo read-only')).output).toBe('read-only\n');
  });
});
