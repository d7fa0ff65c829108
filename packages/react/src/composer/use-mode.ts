import type { Mode } from '@buildloop/core/client';
import { useEffect } from 'react';
import { useOpenProject, useView } from '../state/project.js';
import { useStorage, useStored } from '../state/stored.js';

interface Choice {
  mode: Mode;
  /** The latest run when it was made. */
  runId?: string;
}

/**
 * The mode of the next message. The project's state decides, unless the user has chosen. A choice to build lapses with the
 * next run, which may leave a plan to be approved. A choice to plan lasts until planning has begun.
 */
export function useMode(): { shown: Mode; toSend: Mode | 'auto'; choose(mode: Mode): void } {
  const name = `mode:${useOpenProject().projectId}`;
  const storage = useStorage();
  const [choice] = useStored<Choice | undefined>(name, undefined);
  const usual = useView(({ plan, run }) => (plan ? 'plan' : (run?.mode ?? 'build')));
  const runId = useView(({ run }) => run?.id);
  const isSpent = choice?.mode === 'plan' && usual === 'plan';
  useEffect(() => {
    if (isSpent) storage.write(name, undefined);
  }, [isSpent, storage, name]);
  const holds = choice?.mode === 'plan' || (choice?.mode === 'build' && choice.runId === runId);
  return {
    shown: holds ? choice.mode : usual,
    // The server knows of a plan that this page may be yet to show.
    toSend: holds ? choice.mode : 'auto',
    choose: (mode) => storage.write(name, { mode, runId }),
  };
}
