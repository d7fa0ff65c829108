import type { ReactNode } from 'react';
import { Button, DialogTrigger } from 'react-aria-components';
import type { Setup } from '../../api.js';
import logo from '../logo.svg';
import { ConnectModelDialog, ModelBadge } from '../ui/ModelBadge.js';
import { ThemeToggle } from '../ui/ThemeToggle.js';
import { ImportProject } from './ImportProject.js';
import { NewProject } from './NewProject.js';
import { ProjectList } from './ProjectList.js';

export function Home({ setup }: { setup: Setup }): ReactNode {
  return (
    <div className="overflow-y-auto">
      <title>Buildloop playground</title>
      <div className="sunrise min-h-dvh">
        <header className="flex h-13 items-center gap-2.5 px-3">
          <img src={logo} alt="" className="size-7" />
          <p className="mr-auto text-[15px] font-semibold tracking-tight">
            Buildloop <span className="font-normal text-muted max-sm:hidden">playground</span>
          </p>
          <ModelBadge setup={setup} />
          <ThemeToggle />
        </header>

        <main className="mx-auto max-w-5xl px-4 pb-16">
          <div className="mx-auto max-w-2xl pt-12 pb-16 text-center sm:pt-24">
            <h1 className="text-4xl font-semibold tracking-[-0.035em] text-balance sm:text-[3.25rem]">
              What shall we build?
            </h1>
            <p className="mt-3 mb-9 text-base text-balance text-muted sm:text-lg">
              Describe an app, and watch it being written, run and checked.
            </p>
            <NewProject setup={setup} />
            <ImportProject />
            {setup.scripted && (
              <p className="mx-auto mt-6 max-w-md text-[13px]/5 text-muted">
                No model is connected, so a script plays its part, and knows only these prompts. Everything else is
                real.{' '}
                <DialogTrigger>
                  <Button className="rounded-sm font-medium text-ink underline decoration-ink/30 underline-offset-3 hover:decoration-ink">
                    Connect a model
                  </Button>
                  <ConnectModelDialog />
                </DialogTrigger>
              </p>
            )}
          </div>
          <ProjectList />
        </main>
      </div>
    </div>
  );
}
