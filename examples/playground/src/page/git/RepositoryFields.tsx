import type { GitTarget } from '@buildloop/core/client';
import type { ReactNode } from 'react';
import { Input, Label, TextField, type TextFieldProps } from 'react-aria-components';
import { readStored, writeStored } from '../data/stored.js';

const keyOf = (projectId: string): string => `repository:${projectId}`;
const LOGIN = /^(https?:\/\/)[^/]*@/i;

export function Field({ label, hint, ...field }: TextFieldProps & { label: string; hint: string }): ReactNode {
  return (
    <TextField {...field} className="flex min-w-0 flex-1 flex-col gap-1.5 text-left">
      <Label className="text-[13px] text-muted">{label}</Label>
      <Input placeholder={hint} autoCapitalize="none" spellCheck={false} className="field" />
    </TextField>
  );
}

/** For a form. They begin with what this browser last used for the project. */
export function RepositoryFields({ projectId }: { projectId?: string }): ReactNode {
  const last = projectId ? readStored<GitTarget>(keyOf(projectId)) : undefined;
  return (
    <>
      <Field
        isRequired
        name="url"
        label="Repository"
        defaultValue={last?.url}
        hint="https://github.com/acme/shop.git"
      />
      <div className="flex gap-3">
        <Field name="branch" label="Branch" defaultValue={last?.branch} hint="The default one" />
        <Field name="token" type="password" autoComplete="off" label="Token" hint="If it needs one" />
      </div>
    </>
  );
}

export function targetIn(form: HTMLFormElement): GitTarget {
  const fields = new FormData(form);
  const [url = '', branch, token] = ['url', 'branch', 'token'].map((name) => String(fields.get(name)).trim());
  return {
    url: token ? url.replace(/^(https?:\/\/)(?:[^/]*@)?/i, `$1x-access-token:${encodeURIComponent(token)}@`) : url,
    branch: branch || undefined,
  };
}

/** Its token is never saved. */
export function rememberTarget(projectId: string, { url, branch }: GitTarget): void {
  writeStored(keyOf(projectId), { url: url.replace(LOGIN, '$1'), branch });
}
