import { keepPreviousData } from '@tanstack/react-query';
import { Binary, Download, Link2, Trash2, Weight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenProject } from '../state/project.js';
import { useCommand, useRead } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import { EmptyState, Loading, ReadFailure } from '../ui/EmptyState.js';
import { formatBytes } from '../ui/format.js';
import { saveFile } from '../ui/save-file.js';
import { FileBar, type FileBarProps } from './FileBar.js';
import { contentQuery, isTooLarge } from './file-content.js';
import { NEW_FILE } from './file-text.js';
import { TextFile } from './TextFile.js';
import { useEdits } from './use-edits.js';
import type { Listing, ProjectFile } from './use-files.js';
import { useRestoreFiles } from './use-upload.js';

interface Props extends FileBarProps {
  listing: Listing;
  onSaved(listing: Listing): void;
}

/** A stored file in the way that suits it. A path with no file is a new one, which saving creates. */
export function FileView({ listing: { files, checkpointId }, onSaved, ...bar }: Props): ReactNode {
  const {
    words: w,
    shared: { toaster },
  } = useSettings();
  const project = useOpenProject();
  const { client, projectId } = project;
  const { path } = bar;
  const file = files.find((each) => each.path === path);
  const isEdited = useEdits().edits.some((edit) => edit.path === path);
  const isReadable = file !== undefined && !isTooLarge(file);
  const { data, error, refetch } = useRead({
    ...contentQuery(project, { path, checkpointId, hash: file?.hash ?? '' }),
    enabled: isReadable,
    placeholderData: keepPreviousData,
  });
  const content = isReadable ? data : undefined;

  const download = useCommand(async () =>
    saveFile(path.slice(path.lastIndexOf('/') + 1), await client.files.read(projectId, path)),
  );
  const restore = useRestoreFiles();
  const remove = useCommand(async () => {
    await client.files.apply(projectId, { [path]: null }, { base: checkpointId });
    const action = { label: w.undo, run: () => restore([path], checkpointId) };
    toaster.show({ text: w.fileDeleted(path), action });
  });
  const actions = file && (
    <>
      <IconButton icon={Download} label={w.downloadFile} className="bl-wide-only" onPress={() => download.mutate()} />
      <IconButton icon={Trash2} label={w.deleteFile} isPending={remove.isPending} onPress={() => remove.mutate()} />
    </>
  );

  // An unsaved edit is shown whatever has become of its file.
  if (!file || isEdited || (content?.text && !file.link)) {
    const version = content ?? { checkpointId, hash: file?.hash ?? null };
    return <TextFile {...bar} saved={content?.text ?? NEW_FILE} {...{ version, actions, onSaved }} />;
  }

  function body({ size, link }: ProjectFile): ReactNode {
    const get = <Button onPress={() => download.mutate()}>{w.downloadIt}</Button>;
    if (!isReadable) {
      return (
        <EmptyState icon={Weight} title={w.fileTooLarge} actions={get}>
          {formatBytes(size)}
        </EmptyState>
      );
    }
    if (error) return <ReadFailure title={w.fileNotRead} error={error} retry={refetch} />;
    if (!content) return <Loading label={w.readingFile} />;
    if (link) return <EmptyState icon={Link2} title={w.symbolicLink} />;
    if (content.imageUrl) {
      return (
        <figure className="bl-figure bl-dotted">
          <img src={content.imageUrl} alt={path} />
          <figcaption className="bl-details">{formatBytes(size)}</figcaption>
        </figure>
      );
    }
    return (
      <EmptyState icon={Binary} title={w.notText} actions={get}>
        {w.notTextDetail(formatBytes(size))}
      </EmptyState>
    );
  }

  return (
    <>
      <FileBar {...bar}>{actions}</FileBar>
      {body(file)}
    </>
  );
}
