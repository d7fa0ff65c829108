import type { GitTarget } from '@buildloop/core/client';
import type { ReactNode } from 'react';
import { useWords } from '../state/settings.js';
import { useStorage } from '../state/stored.js';
import { Field } from '../ui/Field.js';

const nameOf = (projectId: string): string => `repository:${projectId}`;
const LOGIN = /^(https?:\/\/)[^/]*@/i;

/** For a form. They begin with what this browser last used for the project. */
export function RepositoryFields({ projectId }: { projectId?: string }): ReactNode {
  const w = useWords();
  const storage = useStorage();
  const last = projectId ? storage.read<GitTarget>(nameOf(projectId)) : undefined;
  return (
    <>
      <Field
        isRequired
        name="url"
        label={w.repository}
        defaultValue={last?.url}
        hint="https://github.com/acme/shop.git"
      />
      <div className="bl-fields">
        <Field name="branch" label={w.branch} defaultValue={last?.branch} hint={w.branchHint} />
        <Field name="token" type="password" autoComplete="off" label={w.token} hint={w.tokenHint} />
      </div>
    </>
  );
}

export function targetIn(form: HTMLFormElement): GitTarget {
  const fields = new FormData(form);
  const [url = '', branch, token] = ['url', 'branch', 'token'].map((name) => String(fields.get(name) ?? '').trim());
  return {
    url: token ? url.replace(/^(https?:\/\/)(?:[^/]*@)?/i, `$1x-access-token:${encodeURIComponent(token)}@`) : url,
    branch: branch || undefined,
  };
}

/** Its token is never saved. */
export function useRememberTarget(): (projectId: string, target: GitTarget) => void {
  const storage = useStorage();
  return (projectId, { url, branch }) => storage.write(nameOf(projectId), { url: url.replace(LOGIN, '$1'), branch });
}
