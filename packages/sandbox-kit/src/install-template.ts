import { BuildloopError, type Sandbox, type Template } from '@buildloop/core';

export const DEFAULT_INSTALL_TIMEOUT_MS = 600_000;
const OUTPUT_TAIL_CHARS = 4_000;
const BATCH_BYTES = 16_000_000;

/** Writes a template's files into an empty sandbox, and installs its dependencies. Throws `install_failed`. */
export async function installTemplate(sandbox: Sandbox, template: Template, timeoutMs: number): Promise<void> {
  for (let start = 0, end = 0, bytes = 0; start < template.files.length; start = end, bytes = 0) {
    while (end < template.files.length && bytes < BATCH_BYTES) bytes += template.files[end++]?.bytes.length ?? 0;
    await sandbox.writeFiles(template.files.slice(start, end));
  }
  if (template.links?.length) await sandbox.writeLinks(template.links);

  let tail = '';
  let failure: string | undefined;
  const install = await sandbox.spawn(template.installCommand, {
    kind: 'install',
    onOutput(text) {
      tail = (tail + text).slice(-OUTPUT_TAIL_CHARS);
    },
  });
  const deadline = setTimeout(() => {
    failure = `took more than ${timeoutMs / 1000} s`;
    // If that fails the sandbox is gone, and `exited` says so.
    install.kill().catch(() => {});
  }, timeoutMs);
  const code = await install.exited.finally(() => clearTimeout(deadline));

  if (code !== 0) failure ??= `failed with exit code ${code}`;
  if (!failure) return;
  const message = `Installing the template's dependencies ${failure}. Check its package.json, and that npm can reach its registry.`;
  throw new BuildloopError('install_failed', `${message}\n${tail.toWellFormed().trim()}`, { retryable: true });
}
