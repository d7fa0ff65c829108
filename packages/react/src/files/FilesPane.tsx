import type { ProjectSnapshot } from '@buildloop/core/client';
import { BookOpenText, FolderOpen, PanelLeft, PenLine, Upload } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { usePlace, useView } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import { EmptyState, Loading, ReadFailure } from '../ui/EmptyState.js';
import { Badge } from '../ui/Notice.js';
import { pickFiles } from '../ui/pick-files.js';
import { useFileDrop } from '../ui/use-file-drop.js';
import { Editor } from './Editor.js';
import { FileBar, type FileBarProps } from './FileBar.js';
import { FileTree } from './FileTree.js';
import { FileView } from './FileView.js';
import { latestWrites, type Write } from './live-files.js';
import { NewFileButton } from './NewFileButton.js';
import { AGENTS_FILE } from './TextFile.js';
import { useEdits } from './use-edits.js';
import { useFiles } from './use-files.js';
import { useUpload } from './use-upload.js';

/** What opens when nothing was chosen: the first of these that the project has. */
const FRONT_FILES = ['src/App.tsx', 'src/app/index.tsx', 'src/app/(tabs)/index.tsx', 'package.json'];

export function FilesPane(): ReactNode {
  const w = useWords();
  const [place, go] = usePlace();
  const { listing, error, retry, isBehind, moveTo } = useFiles();
  const { edits } = useEdits();
  const upload = useUpload();
  const { isOver, dropProps } = useFileDrop(upload);
  const [showsTree, setShowsTree] = useState(false);
  const isEmpty = useView(({ checkpointId, connection }) => !checkpointId && connection === 'live');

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
      [...(listing?.files ?? []).map(({ path }) => path), ...livePaths.split('\0'), ...unsavedPaths.split('\0')].filter(
        Boolean,
      ),
    [listing, livePaths, unsavedPaths],
  );

  const followed = useView(({ run, messages }) =>
    run?.status === 'running' ? latestWrites(messages).at(-1)?.path : undefined,
  );
  const typingPath = useView(({ file }) => file?.path);
  const openPath =
    place.file ?? followed ?? FRONT_FILES.find((path) => paths.includes(path)) ?? paths[0] ?? AGENTS_FILE;
  const isEdited = edits.some(({ path }) => path === openPath);
  const liveCall = useView((view) => unlisted(view).findLast(({ path }) => path === openPath)?.callId);

  if (error) return <ReadFailure title={w.filesNotListed} error={error} retry={retry} />;
  if (isEmpty) return <EmptyState icon={FolderOpen} title={w.noFilesYet} />;
  if (!listing) return <Loading label={w.loadingFiles} />;

  function open(file: string): void {
    go({ tab: 'code', file });
    setShowsTree(false);
  }

  const bar: FileBarProps = {
    path: openPath,
    lead: (
      <IconButton icon={PanelLeft} label={w.showFiles} className="bl-narrow-only" onPress={() => setShowsTree(true)} />
    ),
    extra: typingPath && typingPath !== openPath && (
      <Button look="ghost" className="bl-wide-only" onPress={() => go({ file: undefined })}>
        {w.followBuild}
      </Button>
    ),
  };

  return (
    <div className="bl-files" data-shows-tree={showsTree || undefined}>
      <div {...dropProps} className="bl-sidebar" data-over={isOver || undefined}>
        <div className="bl-bar">
          <h2>{isOver ? w.dropToUpload : w.files}</h2>
          <NewFileButton onCreate={open} />
          <IconButton icon={Upload} label={w.uploadFiles} onPress={() => pickFiles(upload)} />
        </div>
        <FileTree {...{ paths, openPath, typingPath }} unsavedPaths={unsavedPaths.split('\0')} onOpen={open} />
        <footer>
          <Button look="ghost" onPress={() => open(AGENTS_FILE)}>
            <BookOpenText />
            {w.projectInstructions}
          </Button>
        </footer>
      </div>
      <div className="bl-column">
        {liveCall && !isEdited ? (
          <LiveFile key={liveCall} callId={liveCall} {...bar} />
        ) : (
          <FileView key={openPath} listing={listing} onSaved={moveTo} {...bar} />
        )}
      </div>
    </div>
  );
}

/** A file as the model types it. */
function LiveFile({ callId, ...bar }: FileBarProps & { callId: string }): ReactNode {
  const w = useWords();
  const text = useView(
    ({ messages }) => latestWrites(messages).find((write) => write.callId === callId)?.content ?? '',
  );
  return (
    <>
      <FileBar {...bar}>
        <Badge icon={PenLine} tone="accent" title={w.beingWritten} />
      </FileBar>
      <Editor path={bar.path} text={text} />
    </>
  );
}
