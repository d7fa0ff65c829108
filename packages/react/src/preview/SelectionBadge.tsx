import type { Selection } from '@buildloop/core/client';
import { SquareMousePointer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/Notice.js';

/** Such as `button “Save” App.tsx:12`. */
export function SelectionBadge({ selection: { tag, text, page, path, line } }: { selection: Selection }): ReactNode {
  const title = (
    <>
      <span className="bl-one-line" title={[text, page].filter(Boolean).join('\n')}>
        {[tag, text && `“${text}”`].filter(Boolean).join(' ')}
      </span>{' '}
      {path && <code title={path}>{[path.split('/').at(-1)?.slice(-40), line].filter(Boolean).join(':')}</code>}
    </>
  );
  return <Badge icon={SquareMousePointer} tone="plan" title={title} />;
}
