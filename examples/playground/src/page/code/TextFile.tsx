import { useMutation } from '@tanstack/react-query';
import { Info, TriangleAlert } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { client } from '../data/client.js';
import { queryClient } from '../data/queries.js';
import { useProject } from '../project/project.js';
import { usePlace } from '../project/use-place.js';
import { Button } from '../ui/Button.js';
import { Editor } from './Editor.js';
import { FileBar, type FileBarProps } from './FileBar.js';
import { contentQuery, hashOf } from './file-content.js';
import { encodeText, type FileText } from './file-text.js';
import { useEdits } from './use-edits.js';
import { refreshFiles } from './use-files.js';

export const AGENTS_FILE = 'AGENTS.md';
const AGENTS_EXAMPLE = 'For example: Write all copy in British English. Never add a package without asking.';
const STRIP = 'flex shrink-0 items-center gap-2 border-b px-3.5 py-2 text-[13px]';

interface Props extends FileBarProps {
  saved: FileText;
  /** Of the saved file, or `null` if there is none. */
  hash: string | null;
  actions: ReactNode;
}

export function TextFile({ saved, hash, actions, ...bar }: Props): ReactNode {
  const { path } = bar;
  const { projectId } = useProject();
  const [place, go] = usePlace();
  const { edits, update } = useEdits();
  const edit = edits.find((one) => one.path === path);
  const isOvertaken = edit !== undefined && !edit.bases.includes(hash);
  const canSave = edit !== undefined || hash === null;

  function onChange(text: string): void {
    // From now on the pane stays on this file, wherever the build goes.
    if (place.file !== path || place.tab !== 'code') go({ tab: 'code', file: path });
    const isAsSaved = text === saved.text && !save.isPending;
    update(path, (before) => (isAsSaved ? undefined : { path, format: saved.format, bases: [hash], ...before, text }));
  }

  const save = useMutation({
    async mutationFn({ text, format }: FileText) {
      const bytes = encodeText({ text, format });
      const written = await hashOf(bytes);
      update(path, (now) => now && { ...now, bases: [...now.bases, written] });
      await client.files.write(projectId, path, bytes);
      // The edit is dropped only once the saved text can take its place, and only if typing has not gone on.
      queryClient.setQueryData(contentQuery(projectId, path, written).queryKey, {
        hash: written,
        text: { text, format },
      });
      await refreshFiles(projectId);
      return written;
    },
    onSuccess: (written, { text }) =>
      update(path, (now) => (now && now.text !== text ? { ...now, bases: [written] } : undefined)),
    scope: { id: 'save' },
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (canSave) save.mutate(edit ?? saved);
  }

  return (
    <section aria-label="Editor" onKeyDown={onKeyDown} className="flex min-h-0 flex-1 flex-col">
      <FileBar {...bar}>
        {edit ? (
          <Button look="ghost" onPress={() => update(path, () => undefined)}>
            {isOvertaken ? 'Discard mine' : 'Discard'}
          </Button>
        ) : (
          actions
        )}
        {canSave && (
          <Button look="primary" isPending={save.isPending} onPress={() => save.mutate(edit ?? saved)}>
            {isOvertaken ? 'Save mine' : 'Save'}
          </Button>
        )}
      </FileBar>
      {isOvertaken && (
        <p role="alert" className={`${STRIP} bg-warn/10 text-warn`}>
          <TriangleAlert />
          This file was {hash === null ? 'deleted' : 'changed'} after you began editing. This is still your text, and
          the other version is in History.
        </p>
      )}
      {!isOvertaken && (path === AGENTS_FILE || hash === null) && (
        <p className={`${STRIP} text-muted`}>
          <Info />
          {path === AGENTS_FILE
            ? 'The model follows what you write here, in every run of this project.'
            : 'There is no such file. Saving creates it.'}
        </p>
      )}
      <Editor
        path={path}
        text={(edit ?? saved).text}
        placeholder={path === AGENTS_FILE ? AGENTS_EXAMPLE : undefined}
        onChange={onChange}
      />
    </section>
  );
}
