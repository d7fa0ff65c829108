import { symlink, writeFile } from 'node:fs/promises';
import { delimiter, join, relative } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { newBrowser, renderAt, serve } from '../test/fixtures.js';
import { type BrowserCheckOptions, browserCheck, findChromium } from './index.js';

async function program(name: string, script = ''): Promise<{ folder: string; path: string }> {
  const folder = await tempFolder();
  await writeFile(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { folder, path: join(folder, name) };
}

describe('browserCheck', () => {
  it.for<[unknown, string]>([
    [{ concurrency: 0 }, 'concurrency'],
    [{ timeout: 5 }, 'timeout'],
    [{ allowedOrigins: ['example.com'] }, 'allowedOrigins.0: must be an origin'],
    [{ allowedOrigins: ['https://example.com/api'] }, 'must be an origin'],
    [{ allowedOrigins: ['https://*.example.com'] }, 'must be an origin'],
    [{ allowedOrigins: ['https://a.example,b.example'] }, 'must be an origin'],
    [{ playwrightEndpoint: 'http://browser.example' }, 'must be a ws: or wss: URL'],
    [{ executablePath: '/chromium', cdpEndpoint: 'ws://browser.example' }, 'only one of'],
    [{ chromiumSandbox: true, cdpEndpoint: 'ws://browser.example' }, 'has no effect'],
  ])('refuses %j', ([options, why]) => {
    expect(() => browserCheck(options as BrowserCheckOptions)).toThrow(
      expect.objectContaining({ code: 'invalid_input', message: expect.stringContaining(why) }),
    );
  });

  it('says what to do when the browser is not there, and tries again at the next use', async () => {
    const { url } = await serve();
    const executablePath = join(await tempFolder(), 'chromium');
    const browser = newBrowser({ executablePath });
    await expect(renderAt(browser, url)).rejects.toMatchObject({
      code: 'browser_unavailable',
      message: expect.stringMatching(/doesn't exist.*`executablePath`/),
    });
    await symlink((await program('broken', 'echo "libnss3.so: cannot open" >&2; exit 127')).path, executablePath);
    await expect(renderAt(browser, url)).rejects.toMatchObject({
      code: 'browser_unavailable',
      message: expect.stringContaining('libnss3.so: cannot open'),
    });
  });

  it.for([
    [1_000, undefined, true],
    [1_000, false, false],
    [0, undefined, false],
  ] as const)('as user %i, with chromiumSandbox %s, has the sandbox on: %s', async ([uid, chromiumSandbox, isOn]) => {
    const getuid = vi.spyOn(process as { getuid(): number }, 'getuid').mockReturnValue(uid);
    onTestFinished(() => getuid.mockRestore());
    const script = 'case "$*" in *--no-sandbox*) echo "it was off";; *) echo "No usable sandbox!";; esac >&2; exit 1';
    const browser = newBrowser({ executablePath: (await program('chromium', script)).path, chromiumSandbox });
    await expect(renderAt(browser, (await serve()).url)).rejects.toThrow(
      isOn ? '`chromiumSandbox: false`' : 'it was off',
    );
  });

  it("keeps a remote endpoint's key out of its error", async () => {
    const { url } = await serve();
    for (const options of [
      { cdpEndpoint: `${url}/?key=secret` },
      { playwrightEndpoint: `${url.replace('http', 'ws')}/secret` },
    ]) {
      const error = await renderAt(newBrowser(options), url).catch((thrown) => thrown);
      expect(error).toMatchObject({ code: 'browser_unavailable', retryable: true });
      expect(error.message).toContain(new URL(url).host);
      expect(error.message).not.toContain('secret');
    }
  });
});

describe('findChromium', () => {
  it('takes the first program on PATH, but none from a relative folder', async () => {
    const [nearby, unrunnable, edge] = [await program('chromium'), await tempFolder(), await program('microsoft-edge')];
    await writeFile(join(unrunnable, 'chromium'), '');
    vi.stubEnv('PATH', [relative('.', nearby.folder), unrunnable, edge.folder].join(delimiter));
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(findChromium()).toBe(edge.path);
  });
});
