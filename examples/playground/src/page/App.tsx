import type { ProjectSnapshot } from '@buildloop/core/client';
import { Builder, type Feature, type Place, useProject, type Words } from '@buildloop/react';
import { type ReactNode, useMemo } from 'react';
import { useLocation, useRoute, useSearchParams } from 'wouter';
import type { Setup } from '../api.js';
import { client } from './client.js';
import logo from './logo.svg';
import { ModelBadge, ScriptNote } from './ModelBadge.js';
import { ThemeToggle, useTheme } from './ThemeToggle.js';

const FEATURES: Feature[] = ['data', 'download', 'import', 'mobile', 'publish', 'git'];
/** The handler passes on the messages of these failures. Of the others, only the server has the cause. */
const TOLD_IN_FULL = ['retry_limit', 'request_too_large', 'empty_response', 'worker_crashed'];

const WORDS: Partial<Words> = {
  productName: 'Buildloop playground',
  unreachable: 'The playground cannot be reached. Is npm start still running?',
  reconnecting:
    'The playground cannot be reached. Nothing is lost, and this page reconnects as soon as it is running again.',
  runFailedAdvice: (code) =>
    TOLD_IN_FULL.includes(code) ? '' : 'The terminal that runs the playground has the details.',
  noProjects: 'Nothing yet. What you build is kept here, on this computer.',
  noSuchProjectDetail: 'It may have been deleted. The script’s projects and a real model’s are also kept apart.',
};
const SCRIPTED_WORDS: Partial<Words> = { ...WORDS, spent: (amount) => `${amount}, at no cost` };

const hrefOf = (projectId?: string): string => (projectId ? `/projects/${projectId}` : '/');

export function App({ setup }: { setup: Setup }): ReactNode {
  const [theme, setTheme] = useTheme();
  const [, navigate] = useLocation();
  const projectId = useRoute('/projects/:id')[1]?.id;
  const [params, setParams] = useSearchParams();
  const place = useMemo(() => Object.fromEntries(params) as Place, [params]);
  const keepInAddress = (next: Place): void =>
    setParams(
      Object.entries(next).filter(([, value]) => value),
      { replace: true },
    );

  return (
    <main>
      {projectId ? <ProjectTitle projectId={projectId} /> : <title>Buildloop playground</title>}
      <Builder
        {...{ client, projectId, hrefOf, place, theme }}
        onProjectChange={(id) => navigate(hrefOf(id))}
        onPlaceChange={keepInAddress}
        storagePrefix=""
        features={FEATURES}
        sitesUrl={setup.sitesUrl}
        words={setup.scripted ? SCRIPTED_WORDS : WORDS}
        // The script's prompts are fixed and free. One for a real model is there to be added to.
        starters={setup.starters.map((starter) => ({ ...starter, sendsAtOnce: setup.scripted }))}
        suggest={(view) => followUpsFor(view, setup)}
        logo={<img src={logo} alt="" />}
        intro={setup.scripted && <ScriptNote />}
        actions={
          <>
            <ModelBadge setup={setup} />
            <ThemeToggle theme={theme} onChange={setTheme} />
          </>
        }
      />
    </main>
  );
}

function ProjectTitle({ projectId }: { projectId: string }): ReactNode {
  const { title } = useProject(projectId, { client });
  return <title>{title ? `${title} · Buildloop` : 'Buildloop'}</title>;
}

function followUpsFor({ verdict, messages }: ProjectSnapshot, { followUps }: Setup): string[] {
  const first = messages[0]?.text.toLowerCase() ?? '';
  return followUps
    .filter(
      ({ prompt, after = '' }) =>
        verdict && first.startsWith(after.toLowerCase()) && !messages.some(({ text }) => text === prompt),
    )
    .map(({ prompt }) => prompt);
}

export function Locked(): ReactNode {
  useTheme();
  return (
    <main className="message">
      <h1>Open the address from your terminal</h1>
      <p>
        The playground runs code on this computer, so it needs the key at the end of the address that npm start printed.
      </p>
    </main>
  );
}

export function NotRunning(): ReactNode {
  useTheme();
  return (
    <main className="message">
      <h1>The playground is not running</h1>
      <p>Start it again with npm start, and reload this page. Your projects are saved.</p>
    </main>
  );
}
