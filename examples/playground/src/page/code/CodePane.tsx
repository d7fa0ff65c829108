import type { ProjectSnapshot } from '@buildloop/core/client';
import clsx from 'clsx';
import { BookOpenText, FileWarning, PanelLeft, Upload } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { messageOf } from '../data/client.js';
import { useProject, useView } from '../project/project.js';
import { usePlace } from '../project/use-place.js';
import { Button, IconButton } from '../ui/Button.js';
import { EmptyState, Loading } from '../ui/EmptyState.js';
import { pickFiles } from '../ui/pick-files.js';
import { useFileDrop } from '../ui/use-file-drop.js';
import { FileTree } from './FileTree.js';
import { FileView } from './FileView.js';
import { LiveFile } from './LiveFile.js';
import { latestWrites, type Write } from './live-files.js';
import { NewFileButton } from './NewFileButton.js';
import { AGENTS_FILE } from './TextFile.js';
import { useEdits } from './use-edits.js';
import { refreshFiles, useFiles } from './use-files.js';
import { useUpload } from './use-upload.js';

/** What opens when nothing was chosen: the first of these that the project has. */
const FRONT_FILES = ['src/App.tsx', 'src/app/index.tsx', 'src/app/(tabs)/index.tsx', 'package.json'];

export function CodePane(): ReactNode {
  const { projectId } = useProject();
  const [place, go] = usePlace();
  const { files, error, isBehind } = useFiles();
  const { edits } = useEdits();
  const upload = useUpload();
  const { isOver, dropProps } = useFileDrop(upload);
  const [showsTree, setShowsTree] = useState(false);

  // The model's files are shown from the stream until the project's own list has them.
  const unlisted = ({ messages }: ProjectSnapshot): Write[] =>
    latestWrites(messages).filter(({ status }) => status !== 'done' || isBehind);
  // Joined into strings, so that the tree is drawn again for a new file and not for every delta.
  const livePaths = useView((view) =>
    unlisted(view)
      .map(({ path }) => path)
      .join('\0'),
  );
  const unsavedPaths = edits
    .map(({ path }) => path)
    .sort()
    .join('\0');
  const paths = useMemo(
    () =>
      [...(files ?? []).map(({ path }) => path), ...livePaths.split('\0'), ...unsavedPaths.split('\0')].filter(Boolean),
    [files, livePaths, unsavedPaths],
  );

  const followed = useView(({ run, messages }) =>
    run?.status === 'running' ? latestWrites(messages).at(-1)?.path : undefined,
  );
  const typingPath = useView(({ file }) => file?.path);
  const openPath = place.file ?? followed ?? FRONT_FILES.find((path) => paths.includes(path));
  const isEdited = edits.some(({ path }) => path === openPath);
  const liveCall = useView((view) => unlisted(view).findLast(({ path }) => path === openPath)?.callId);

  if (error) {
    return (
      <EmptyState
        isError
        icon={FileWarning}
        title="The files could not be listed"
        actions={<Button onPress={() => refreshFiles(projectId)}>Try again</Button>}
      >
        {messageOf(error)}
      </EmptyState>
    );
  }
  if (!files || !openPath) return <Loading label="Waiting for the project’s files" />;

  function open(file: string): void {
    go({ tab: 'code', file });
    setShowsTree(false);
  }

  const lead = (
    <IconButton
      icon={PanelLeft}
      label="Show the files"
      className="-ml-2 md:hidden"
      onPress={() => setShowsTree(true)}
    />
  );
  const follow = typingPath && typingPath !== openPath && (
    <Button look="ghost" className="max-sm:hidden" onPress={() => go({ file: undefined })}>
      Follow the build
    </Button>
  );

  return (
    <div className="flex min-h-0 flex-1">
      <div
        {...dropProps}
        className={clsx(
          'flex shrink-0 flex-col max-md:flex-1 md:w-56 md:border-r',
          !showsTree && 'max-md:hidden',
          isOver && 'bg-accent/8',
        )}
      >
        <div className="flex h-11 shrink-0 items-center border-b pr-1.5 pl-3.5">
          <h2 className="mr-auto text-[13px] font-medium">{isOver ? 'Drop to upload' : 'Files'}</h2>
          <NewFileButton onCreate={open} />
          <IconButton icon={Upload} label="Upload files" onPress={() => pickFiles(upload)} />
        </div>
        <FileTree
          paths={paths}
          openPath={openPath}
          typingPath={typingPath}
          unsavedPaths={unsavedPaths.split('\0')}
          onOpen={open}
        />
        <div className="border-t p-1.5">
          <Button look="ghost" className="w-full" onPress={() => open(AGENTS_FILE)}>
            <BookOpenText />
            Project instructions
          </Button>
        </div>
      </div>
      <div className={clsx('flex min-w-0 flex-1 flex-col', showsTree && 'max-md:hidden')}>
        {liveCall && !isEdited ? (
          <LiveFile key={liveCall} callId={liveCall} path={openPath} lead={lead} extra={follow} />
        ) : (
          <FileView
            key={openPath}
            path={openPath}
            file={files.find(({ path }) => path === openPath)}
            lead={lead}
            extra={follow}
          />
        )}
      </div>
    </div>
  );
}
