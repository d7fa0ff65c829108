import { Info, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useOpenProject, usePlace } from '../state/project.js';
import { hasCode, useCommand } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { Editor } from './Editor.js';
import { FileBar, type FileBarProps } from './FileBar.js';
import { contentQuery } from './file-content.js';
import { encodeText, type FileText } from './file-text.js';
import { type Edit, useEdits } from './use-edits.js';
import { type Listing, listingQuery } from './use-files.js';

export const AGENTS_FILE = 'AGENTS.md';

interface Props extends FileBarProps {
  saved: FileText;
  /** The saved file's hash, or `null` if there is none, and a checkpoint at which that was so. */
  version: { hash: string | null; checkpointId: string };
  actions: ReactNode;
  onSaved(listing: Listing): void;
}

export function TextFile({ saved, version, actions, onSaved, ...bar }: Props): ReactNode {
  const {
    words: w,
    shared: { queries, toaster },
  } = useSettings();
  const project = useOpenProject();
  const { client, projectId } = project;
  const { path } = bar;
  const { hash } = version;
  const [place, go] = usePlace();
  const { edits, update } = useEdits();
  const edit = edits.find((one) => one.path === path);

  const save = useCommand(async ({ text, format }: FileText) => {
    // With a base, the server refuses if someone has saved a version that this page is yet to show.
    const { checkpointId } = await client.files
      .apply(projectId, { [path]: encodeText({ text, format }) }, { base: version.checkpointId })
      .catch(explainConflict);
    const listing = await queries.fetchQuery(listingQuery(project, checkpointId));
    const written = listing.files.find((file) => file.path.normalize() === path.normalize())?.hash ?? '';
    // The edit is dropped only once the saved text can take its place, and only if typing has not gone on.
    const { queryKey } = contentQuery(project, { path, checkpointId, hash: written });
    queries.setQueryData(queryKey, { hash: written, checkpointId, text: { text, format } });
    onSaved(listing);
    update(path, (now) => (now && now.text !== text ? { ...now, base: written } : undefined));
  });
  function explainConflict(error: unknown): never {
    if (!hasCode(error, 'conflict')) throw error;
    throw new Error(w.saveConflict(path));
  }

  const isOvertaken = edit !== undefined && edit.base !== hash && !save.isPending;
  const canSave = edit !== undefined || hash === null;

  function onChange(text: string): void {
    // From now on the pane stays on this file, wherever the build goes.
    if (place.file !== path || place.tab !== 'code') go({ tab: 'code', file: path });
    const isAsSaved = text === saved.text && !save.isPending;
    update(path, (before) => (isAsSaved ? undefined : { path, format: saved.format, base: hash, ...before, text }));
  }

  /** The edit that goes is offered back, also when it goes for an earlier one. */
  function replaceEdit(next?: Edit): void {
    update(path, (gone) => {
      if (gone) toaster.show({ text: w.editDiscarded(path), action: { label: w.undo, run: () => replaceEdit(gone) } });
      return next;
    });
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const isInEditor = (event.target as Element).closest?.('.bl-editor');
    if (event.key?.toLowerCase() !== 's' || !(event.ctrlKey || event.metaKey) || !(edit || isInEditor)) return;
    event.preventDefault();
    // To replace another's version takes the button that says so.
    if (isOvertaken) toaster.show({ text: w.saveConflict(path), isError: true });
    else if (canSave && !save.isPending) save.mutate(edit ?? saved);
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  }, []);

  const advice = path === AGENTS_FILE ? w.instructionsAdvice : hash === null && w.newFileAdvice;
  return (
    <section aria-label={w.editor} className="bl-column">
      <FileBar {...bar}>
        {edit ? (
          <Button look="ghost" onPress={() => replaceEdit()}>
            {isOvertaken ? w.discardMine : w.discard}
          </Button>
        ) : (
          actions
        )}
        {canSave && (
          <Button
            key={`${isOvertaken}`}
            look="primary"
            isPending={save.isPending}
            onPress={() => save.mutate(edit ?? saved)}
          >
            {isOvertaken ? w.saveMine : w.save}
          </Button>
        )}
      </FileBar>
      {isOvertaken && (
        <p role="alert" className="bl-strip" data-tone="warn">
          <TriangleAlert />
          {hash === null ? w.deletedMeanwhile : w.changedMeanwhile}
        </p>
      )}
      {!isOvertaken && advice && (
        <p className="bl-strip" data-tone="muted">
          <Info />
          {advice}
        </p>
      )}
      <Editor
        path={path}
        text={(edit ?? saved).text}
        placeholder={path === AGENTS_FILE ? w.instructionsExample : undefined}
        onChange={onChange}
      />
    </section>
  );
}
