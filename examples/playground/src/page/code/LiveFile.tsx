import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useView } from '../project/project.js';
import { Badge } from '../ui/Notice.js';
import { Editor } from './Editor.js';
import { FileBar, type FileBarProps } from './FileBar.js';
import { latestWrites } from './live-files.js';

/** A file as the model types it. */
export function LiveFile({ callId, ...bar }: FileBarProps & { callId: string }): ReactNode {
  const text = useView(
    ({ messages }) => latestWrites(messages).find((write) => write.callId === callId)?.content ?? '',
  );
  return (
    <>
      <FileBar {...bar}>
        <span className="mr-1.5 flex">
          <Badge icon={PenLine} tone="accent" title="Being written" />
        </span>
      </FileBar>
      <Editor path={bar.path} text={text} />
    </>
  );
}
