// The program that serves a sandbox's calls from inside it. It ends once its input has and nothing that it started is left.
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { BuildloopError } from '@buildloop/core';
import { FolderFiles } from '../files/folder-files.js';
import { endProcesses } from '../processes/end-processes.js';
import { MAX_LINE_CHARS, type Notice, type Request } from './protocol.js';
import { runCommand } from './run-command.js';
import { runServer } from './run-server.js';

const [id = '', directory = ''] = process.argv.slice(1);
const files = new FolderFiles({ base: dirname(directory), app: directory }, directory);

async function serve(request: Request, notify: (notice: Notice) => void): Promise<unknown> {
  switch (request.call) {
    case 'realPaths':
      return files.realPaths(request.paths);
    case 'readFiles':
      return readFiles(request.paths, request.maxBytes);
    case 'writeFiles':
      return files.writeFiles(request.files.map((file) => ({ ...file, bytes: Buffer.from(file.bytes, 'base64') })));
    case 'writeLinks':
      return files.writeLinks(request.links);
    case 'deleteFiles':
      return files.deleteFiles(request.paths);
    case 'scan':
      return files.scan(request);
    case 'spawn':
      return files.ifThere(() =>
        request.server ? runServer(request, { id, directory }, notify) : runCommand(request, directory, notify),
      );
    case 'kill':
      return endProcesses({
        marker: request.marker,
        groups: request.leader ? [{ leader: request.leader, supervised: false }] : [],
      });
  }
}

async function readFiles(paths: string[], maxBytes: number): Promise<unknown[]> {
  const reads = await files.readFiles(paths, { maxBytes });
  const total = reads.reduce((sum, read) => sum + (read.kind === 'file' ? read.bytes.length : 0), 0);
  const limit = MAX_LINE_CHARS * 0.7;
  if (total > limit)
    throw new BuildloopError('too_large', `Cannot read ${total} bytes at once. The limit is ${limit} bytes.`);
  return reads.map((read) =>
    read.kind === 'file' ? { ...read, bytes: Buffer.from(read.bytes).toString('base64') } : read,
  );
}

// Models like to run `pkill node`.
process.title = 'buildloop-guest';
// The engine may go at any time, and a dev server must not go with it.
process.stdout.on('error', () => {});

createInterface({ input: process.stdin }).on('line', (line) => {
  const request: Request & { id: number } = JSON.parse(line);
  const reply = (fields: object): void =>
    void process.stdout.write(`${JSON.stringify({ id: request.id, ...fields })}\n`);
  let isOpen = true;
  serve(request, (notice) => isOpen && reply(notice))
    .then(
      (result) => reply({ result: result ?? null }),
      ({ code, message }) => reply({ error: { code: String(code), message } }),
    )
    .finally(() => {
      isOpen = false;
    });
});
