import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Binary, Download, FileWarning, Link2, Trash2, Weight } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { client, messageOf } from '../data/client.js';
import { formatBytes } from '../data/format.js';
import { useProject } from '../project/project.js';
import { Button, IconButton } from '../ui/Button.js';
import { EmptyState, Loading } from '../ui/EmptyState.js';
import { saveFile } from '../ui/save-file.js';
import { FileBar, type FileBarProps } from './FileBar.js';
import { contentQuery, isTooLarge } from './file-content.js';
import { NEW_FILE } from './file-text.js';
import { TextFile } from './TextFile.js';
import { useEdits } from './use-edits.js';
import type { ProjectFile } from './use-files.js';

/** A stored file in the way that suits it. A path with no file is a new one, which saving creates. */
export function FileView({ file, ...bar }: FileBarProps & { file?: ProjectFile }): ReactNode {
  const { projectId } = useProject();
  const { path } = bar;
  const isEdited = useEdits().edits.some((edit) => edit.path === path);
  const isReadable = file !== undefined && !isTooLarge(file);
  const { data, error, refetch } = useQuery({
    ...contentQuery(projectId, path, file?.hash),
    enabled: isReadable,
    placeholderData: keepPreviousData,
  });
  const content = isReadable ? data : undefined;

  const download = useMutation({
    mutationFn: async () => saveFile(path.slice(path.lastIndexOf('/') + 1), await client.files.read(projectId, path)),
  });
  const remove = useMutation({
    mutationFn: () => client.files.delete(projectId, path),
    onSuccess: () => toast(`Deleted ${path}. History can bring it back.`),
  });
  const actions = file && (
    <>
      <IconButton
        icon={Download}
        label="Download this file"
        className="max-sm:hidden"
        onPress={() => download.mutate()}
      />
      <IconButton icon={Trash2} label="Delete this file" isPending={remove.isPending} onPress={() => remove.mutate()} />
    </>
  );

  // An unsaved edit is shown whatever has become of its file.
  if (!file || isEdited || (content?.text && !file.link)) {
    return (
      <TextFile
        {...bar}
        saved={content?.text ?? NEW_FILE}
        hash={content?.hash ?? file?.hash ?? null}
        actions={actions}
      />
    );
  }

  function body({ size, link }: ProjectFile): ReactNode {
    const get = <Button onPress={() => download.mutate()}>Download it</Button>;
    if (!isReadable) {
      return (
        <EmptyState icon={Weight} title="Too large to show here" actions={get}>
          It is {formatBytes(size)}.
        </EmptyState>
      );
    }
    if (error) {
      return (
        <EmptyState
          isError
          icon={FileWarning}
          title="It could not be read"
          actions={<Button onPress={() => refetch()}>Try again</Button>}
        >
          {messageOf(error)}
        </EmptyState>
      );
    }
    if (!content) return <Loading label="Reading the file" />;
    if (link) {
      return (
        <EmptyState icon={Link2} title="A symbolic link">
          It leads to {content.text?.text}.
        </EmptyState>
      );
    }
    if (content.imageUrl) {
      return (
        <figure className="dotted flex min-h-0 flex-1 flex-col items-center justify-center gap-3 p-6">
          <img src={content.imageUrl} alt={path} className="min-h-0 max-w-full object-contain" />
          <figcaption className="text-xs text-muted">{formatBytes(size)}</figcaption>
        </figure>
      );
    }
    return (
      <EmptyState icon={Binary} title="Not a text file" actions={get}>
        It is {formatBytes(size)}, and editing it here would damage it.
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
