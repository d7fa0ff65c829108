import { expect, it } from 'vitest';
import { memoryStore } from '../index.js';
import { ProjectLog } from '../log/project-log.js';
import { LiveProjects } from './live-projects.js';

it('does not wait for its own stop when a project is let go while it asks for room', { timeout: 5_000 }, async () => {
  const store = memoryStore();
  await store.createProject({ id: 'a', type: 'web' });
  await store.setSandbox('a', 'paused', { ifWas: null });
  let abandoned: Promise<void> | undefined;
  const manager = new LiveProjects({
    logOf: (id) => new ProjectLog({ projectId: id, store }),
    projectTypes: { named: () => ({}) },
    sandbox: {
      async connect(_id, { makeRoom }) {
        const room = makeRoom();
        abandoned = manager.abandon('a');
        throw new Error(`Room was made: ${await room}`);
      },
    },
  });

  await expect(manager.keepAwake('a', () => manager.getOrCreate('a'))).rejects.toThrow('Room was made: false');
  await abandoned;
});
