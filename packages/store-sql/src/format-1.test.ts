import { copyFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { eventSchema, Orchestrator } from '@buildloop/core';
import { type ScriptedStep, scriptedModel } from '@buildloop/core/testing';
import Libsql from 'libsql';
import { Client } from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { usePostgres, withPostgres } from '../../../test/support/postgres.js';
import { copyingSandbox } from '../../../test/support/sites.js';
import { postgresStore, sqliteStore } from './index.js';

// The engine wrote these files in format 1, with a scripted model and the in-memory sandbox. They stand for users' data,
// so never regenerate or edit them: if these tests fail, the code needs a migration. A new format gets a new fixture.
const FIXTURE = new URL('../test/format-1.db', import.meta.url);
const RELEASE = new URL('../test/release-9de08fd.db', import.meta.url);
/** What that release itself read from its database, and what it then sent to the model. */
const AS_RELEASED = new URL('../test/release-9de08fd.json', import.meta.url);

const TABLES = ['format', 'projects', 'retired', 'entries', 'blobs', 'holdings'].map((name) => `buildloop_${name}`);

async function copyOf(fixture: URL) {
  const path = join(await tempFolder(), 'copy.db');
  await copyFile(fixture, path);
  return path;
}

/** Fills a PostgreSQL database of format 1 with a fixture's rows. */
async function load(url: string, fixture: URL) {
  const [file, client] = [new Libsql(await copyOf(fixture)), new Client(url)];
  await client.connect();
  await client.query(await readFile(new URL('../test/format-1.postgres.sql', import.meta.url), 'utf8'));
  for (const table of TABLES) {
    for (const row of file.prepare(`select * from ${table}`).all()) {
      const values = Object.values(row).map((value) => (value instanceof ArrayBuffer ? Buffer.from(value) : value));
      await client.query(`insert into ${table} values (${values.map((_, index) => `$${index + 1}`)})`, values);
    }
  }
  file.close();
  await client.end();
  return url;
}

describe('format 1 on SQLite', () => formatTests(async (fixture) => sqliteStore(await copyOf(fixture))));

describe.runIf(withPostgres)('format 1 on PostgreSQL', () => {
  const { newDatabase } = usePostgres();
  formatTests(async (fixture) => postgresStore(await load(await newDatabase(), fixture)));
});

function formatTests(storeOf) {
  async function open(steps: ScriptedStep[] = [], fixture = FIXTURE) {
    const model = scriptedModel(steps);
    const sandbox = copyingSandbox();
    const builder = new Orchestrator({ models: { default: model }, sandbox, store: await storeOf(fixture) });
    onTestFinished(() => builder.close());
    const text = async (projectId: string, file: string, checkpointId?: string) =>
      Buffer.from(await builder.files.read(projectId, file, { checkpointId })).toString();
    return { builder, model, text };
  }

  it('reads the history, checkpoints and files, and can publish', async () => {
    const { builder, text } = await open();
    expect((await builder.projects.list()).map(({ id }) => id)).toEqual(['bistro', 'café']);
    const [cafe] = await builder.projects.list({ order: 'recent', search: 'menu' });
    expect(cafe).toMatchObject({ id: 'café', title: 'Write a menu', metadata: {}, usedAt: cafe.updatedAt });
    for (const id of ['bistro', 'café'])
      for (const entry of await builder.projects.history(id)) eventSchema.parse(entry);
    expect(await builder.projects.history('café', { types: ['run_started', 'run_finished'] })).toMatchObject([
      { prompt: 'Write a menu' },
      { status: 'completed', changedFiles: ['logo.bin', 'menu.txt'], usage: { inputTokens: 250, outputTokens: 25 } },
    ]);

    const checkpoints = await builder.checkpoints.list('café');
    expect(checkpoints.map(({ reason }) => reason)).toEqual(['created', 'step', 'edit']);
    expect(await text('café', 'menu.txt', checkpoints[1]?.checkpointId)).toBe('soup\n');
    expect(await text('café', 'menu.txt')).toBe('soup and bread\n');
    await builder.files.write('café', 'out/index.html', 'Menu');
    const { releaseId } = await builder.releases.publish('café', { slug: 'cafe' });
    expect([await builder.releases.site('cafe'), await builder.releases.logs('café')]).toMatchObject([
      { releaseId },
      [],
    ]);

    await builder.projects.delete('café');
    expect([...(await builder.readFile('bistro', 'logo.bin'))]).toEqual([0, 255, 254, 13, 10]);
  });

  it("resumes a format 1 fork's parked run when its question is answered", async () => {
    const { builder, model, text } = await open([
      { calls: [{ name: 'write_file', input: { path: 'theme.txt', content: 'dark' } }] },
      { text: 'It is dark now.' },
    ]);
    const run = await builder.activeRun('bistro');
    for await (const event of run ?? []) {
      if (event.type !== 'question') continue;
      expect(event).toMatchObject({ question: 'Which theme?', options: ['Dark', 'Light'] });
      await builder.answer({ projectId: 'bistro', questionId: event.questionId, answer: 'Dark' });
    }

    expect(await run?.result).toMatchObject({ status: 'completed', changedFiles: ['theme.txt'] });
    expect(JSON.stringify(model.requests[0]?.messages)).toMatch(/Write a menu.*Add a theme.*answered: Dark/);
    expect(await text('bistro', 'menu.txt')).toBe('soup and bread\n');
  });

  it('reads a database of release 9de08fd as that release did, and goes on with its parked run and its queue', async () => {
    const { projects, nextMessages } = JSON.parse(await readFile(AS_RELEASED, 'utf8'));
    const { builder, model, text } = await open([{ text: 'Swapped.' }, { text: 'Goodbye.' }], RELEASE);
    const found = {};
    for (const { id } of await builder.projects.list()) {
      const [history, checkpoints] = [await builder.projects.history(id), await builder.checkpoints.list(id)];
      // That release gave no prompts.
      const asThen = checkpoints.map(({ prompt: _prompt, ...checkpoint }) => checkpoint);
      found[id] = { history, checkpoints: asThen, files: await builder.files.list(id) };
    }
    expect(found).toEqual(projects);
    expect([...(await builder.readFile('bistro', 'logo é.bin'))]).toEqual([0, 255, 13, 10]);

    const { approvalId } = projects.café.history.findLast(({ type }) => type === 'approval_requested');
    await builder.decide({ projectId: 'café', approvalId, decision: 'allow' });

    await expect.poll(() => model.requests).toHaveLength(2);
    expect(model.requests[0].messages).toEqual(nextMessages);
    expect([await text('café', 'menu.txt'), await text('café', 'till.txt')]).toEqual(['soup, rye, tea\n', 'cash\n']);
  });
}
