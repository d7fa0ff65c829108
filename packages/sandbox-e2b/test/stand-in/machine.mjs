import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { makeDisk, PROGRAMS, runOnDisk } from './bubblewrap.mjs';

/** One sandbox's processes and files. */
export class Machine {
  /** `running`, `paused` or `gone`. */
  state = 'gone';
  /** The responses and sockets that lead into it. A pause or a kill cuts them. */
  #links = new Set();
  #folder;
  #process;
  #ended;

  constructor(folder) {
    this.#folder = folder;
    this.socketPath = join(folder, 'run', 'socket');
  }

  async boot(templateFolder, env) {
    await makeDisk(this.#folder);
    if (templateFolder)
      await promisify(execFile)('cp', ['-a', '--reflink=auto', join(templateFolder, 'home'), this.#folder]);
    this.#process = runOnDisk(this.#folder, [process.execPath, `${PROGRAMS}/envd.mjs`], { env });
    this.#ended = text(this.#process.stderr);
    const isReady = await Promise.race([once(this.#process.stdout, 'data'), this.#ended.then(() => false)]);
    if (!isReady) throw new Error(`The sandbox did not start: ${await this.#ended}`);
    this.state = 'running';
  }

  track(link) {
    this.#links.add(link);
    link.on('close', () => this.#links.delete(link));
  }

  cutLinks() {
    for (const link of this.#links) link.destroy();
  }

  /** A socket to one of its ports. It rejects if nothing listens there. */
  async tunnel(port) {
    const options = { socketPath: this.socketPath, method: 'CONNECT', path: `localhost:${port}`, agent: false };
    const [, socket] = await once(request(options).end(), 'connect');
    return socket.on('error', () => {});
  }

  async pause() {
    this.state = 'paused';
    this.cutLinks();
    await this.#tell('freeze');
  }

  async resume() {
    await this.#tell('thaw');
    if (this.state === 'paused') this.state = 'running';
  }

  async skip(ms) {
    if (this.state === 'running') await this.#tell(`skip/${ms}`);
  }

  async kill() {
    this.state = 'gone';
    this.cutLinks();
    this.#process?.kill('SIGKILL');
    await this.#ended;
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async #tell(what) {
    const options = { socketPath: this.socketPath, method: 'POST', path: `/stand-in/${what}`, agent: false };
    await once(request(options).end(), 'response').then(
      ([response]) => response.resume(),
      (error) => this.state === 'gone' || Promise.reject(error),
    );
  }
}
