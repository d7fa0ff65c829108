import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { BuildloopError, type Sandbox, type Template } from '@buildloop/core';
import { installTemplate, type NetworkSettings, SharedWork, sandboxIdFor, unlessMissing } from '@buildloop/sandbox-kit';
import type Docker from 'dockerode';
import { baseArchive, FOLDERS, startContainer, USER_ID } from './containers.js';
import { inTime, unless } from './engine.js';
import { exec } from './exec.js';
import type { Settings } from './options.js';
import { pull } from './pull.js';

const REPOSITORY = 'buildloop-template';
/** Part of each image's tag. Raise it when images must be prepared differently. */
const LAYOUT_VERSION = 1;
const COMMIT_TIMEOUT_MS = 600_000;
const LEAST_NODE = 20;

/** Some programs, Expo among them, fail for a user that has no name. */
const SET_UP = `
grep -q '^[^:]*:[^:]*:${USER_ID}:' /etc/passwd || echo 'app:x:${USER_ID}:${USER_ID}::${FOLDERS.home}:/bin/bash' >> /etc/passwd
node --version`;
/** npm's cache would double the image, and its logs may name a proxy. */
const TIDY_UP = 'rm -rf ~/.npm';

export interface TemplateImagesOptions {
  settings: Settings;
  closed: AbortSignal;
  network(): Promise<NetworkSettings>;
  /** Opens the container that an install runs in. */
  open(docker: Docker, id: string): Sandbox;
}

type OnProgress = (message: string) => void;

/** Keeps an image of each template with its dependencies installed. Several processes can share the engine. */
export class TemplateImages {
  private readonly options: TemplateImagesOptions;
  private readonly work = new SharedWork<string>();

  constructor(options: TemplateImagesOptions) {
    this.options = options;
  }

  /** The image to start new projects from. */
  prepared(docker: Docker, template: Template, onProgress: OnProgress): Promise<string> {
    return this.work.run(template.id, onProgress, async (report) => {
      const name = template.image ?? this.options.settings.image;
      const base = { name, id: await this.baseImage(docker, name, report) };
      const certificates = await readCertificates(await this.options.network());
      const hash = createHash('sha256').update(JSON.stringify([LAYOUT_VERSION, base.id, this.options.settings.env]));
      for (const { variable, content } of certificates) hash.update(variable).update(content);
      const tag = `${template.id}-${hash.digest('hex').slice(0, 12)}`;

      if (!(await idOf(docker, `${REPOSITORY}:${tag}`))) {
        report("Installing the template's dependencies. This happens only once.");
        await this.prepare(docker, template, { base, tag, certificates });
      }
      return `${REPOSITORY}:${tag}`;
    });
  }

  private async baseImage(docker: Docker, name: string, onProgress: OnProgress): Promise<string> {
    const { settings, closed: signal } = this.options;
    const present = await idOf(docker, name);
    if (present) return present;
    await pull(docker, name, { ...settings, signal, onProgress });
    return (await inspect(docker, name)).Id;
  }

  /** The image appears by one commit, so it is either whole or absent. */
  private async prepare(
    docker: Docker,
    template: Template,
    { base, tag, certificates }: { base: { name: string; id: string }; tag: string; certificates: Certificate[] },
  ): Promise<void> {
    const { settings, open } = this.options;
    const id = `buildloop-${sandboxIdFor('install')}`;
    const unfit = (problem: string): BuildloopError =>
      new BuildloopError(
        'sandbox_unavailable',
        `The image ${base.name} cannot run projects: ${problem}. Use one with Bash and Node ${LEAST_NODE} or later, such as node:24-bookworm.`,
      );
    const spec = {
      id,
      image: base.id,
      lifeMs: settings.installTimeoutMs + COMMIT_TIMEOUT_MS,
      // It has the engine's own runtime, because a commit does not see what was written under gVisor.
      network: settings.installNetwork ?? settings.network,
      env: Object.fromEntries(certificates.map(({ variable, path }) => [variable, path])),
      archive: await baseArchive(Object.fromEntries(certificates.map(({ path, content }) => [path, content]))),
    };

    // A commit leaves out what is in a volume.
    const volume = Object.keys((await inspect(docker, base.id)).Config?.Volumes ?? {}).find((path) =>
      `${path}/`.startsWith(`${FOLDERS.base}/`),
    );
    if (volume) throw unfit(`it makes ${volume} a volume`);

    const sandbox = open(docker, id);
    try {
      await startContainer(docker, spec, settings);
      const container = docker.getContainer(id);
      // With no Bash the container has ended at once, and the engine refuses.
      const version = (await outputOf(container, SET_UP).catch(unless(400, 404, 409, 500))) ?? '';
      const major = /^v(\d+)/.exec(version)?.[1];
      if (!(Number(major) >= LEAST_NODE)) throw unfit(major ? `it has Node ${major}` : 'it lacks Bash or Node');

      await installTemplate(sandbox, template, settings.installTimeoutMs);
      await (await sandbox.spawn(TIDY_UP, { kind: 'command', onOutput() {} })).exited;
      await inTime((deadline) => container.commit({ repo: REPOSITORY, tag, ...deadline }), COMMIT_TIMEOUT_MS);
    } finally {
      // Its keeper removes it if the engine cannot be asked to now.
      await sandbox.destroy().catch(() => {});
    }
  }
}

interface Certificate {
  variable: string;
  path: string;
  content: Buffer;
}

async function readCertificates({ files }: NetworkSettings): Promise<Certificate[]> {
  const found: Certificate[] = [];
  for (const [variable, source] of Object.entries(files)) {
    const content = await readFile(source).catch(unlessMissing);
    if (content) found.push({ variable, path: `/etc/buildloop-${variable}.pem`, content });
  }
  return found;
}

function inspect(docker: Docker, image: string): Promise<Docker.ImageInspectInfo> {
  return inTime(() => docker.getImage(image).inspect());
}

async function idOf(docker: Docker, image: string): Promise<string | undefined> {
  return (await inspect(docker, image).catch(unless(404)))?.Id;
}

async function outputOf(container: Docker.Container, script: string): Promise<string> {
  let output = '';
  const onOutput = (text: string): void => {
    output += text;
  };
  const { ended, close } = await exec(container, { user: '0', command: ['bash', '--norc', '-c', script], onOutput });
  await ended.finally(close);
  return output;
}
