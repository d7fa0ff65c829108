import type { FileDiff } from '@buildloop/core/client';
import { parsePatch } from 'diff';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Button } from 'react-aria-components';
import { contentQuery } from '../files/file-content.js';
import { imageTypeOf } from '../files/image-type.js';
import { useOpenProject } from '../state/project.js';
import { useExplain, useRead } from '../state/requests.js';
import { useWords } from '../state/settings.js';

/** More would make a long page, and a slow one. */
const OPEN_AT_FIRST = 3;

/** The checkpoints that hold the two sides. */
interface Sides {
  from: string;
  to: string;
}

export function Diffs({ diffs, ...sides }: { diffs: FileDiff[] } & Sides): ReactNode {
  return diffs.map((diff) => <Diff key={diff.path} {...diff} {...sides} startsOpen={diffs.length <= OPEN_AT_FIRST} />);
}

interface Line {
  /** `@` stands for lines that are left out. */
  sign: string;
  text: string;
  /** In the new file, or for a removed line in the old one. */
  number?: number;
}

function linesOf(patch: string): Line[] {
  return (parsePatch(patch)[0]?.hunks ?? []).flatMap(({ oldStart, newStart, lines }, index) => {
    let [before, after] = [oldStart - 1, newStart - 1];
    const numbered = lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => {
        const sign = line.charAt(0);
        if (sign !== '+') before++;
        if (sign !== '-') after++;
        return { sign, text: line.slice(1), number: sign === '-' ? before : after };
      });
    return index === 0 ? numbered : [{ sign: '@', text: '⋯' }, ...numbered];
  });
}

function Diff({ path, change, patch, from, to, startsOpen }: FileDiff & Sides & { startsOpen: boolean }): ReactNode {
  const w = useWords();
  const [isOpen, setOpen] = useState(startsOpen);
  const lines = useMemo(() => linesOf(patch ?? ''), [patch]);
  const [added, removed] = ['+', '-'].map((wanted) => lines.filter(({ sign }) => sign === wanted).length);
  const isImage = imageTypeOf(path) !== undefined;
  return (
    <div className="bl-diff">
      <Button aria-expanded={isOpen} onPress={() => setOpen(!isOpen)} className="bl-step">
        <ChevronRight className="bl-chevron" />
        <code className="bl-one-line">{path}</code>
        <span className="bl-grow bl-details">
          {{ added: w.fileAdded, deleted: w.fileRemoved, modified: '' }[change]}
        </span>
        {added ? <code data-tone="good">+{added}</code> : null}
        {removed ? <code data-tone="bad">−{removed}</code> : null}
      </Button>
      {isOpen && isImage && (
        <div className="bl-image-diff bl-dotted">
          {change !== 'added' && <ImageAt path={path} checkpointId={from} caption={w.before} />}
          {change !== 'deleted' && <ImageAt path={path} checkpointId={to} caption={w.after} />}
        </div>
      )}
      {isOpen && !isImage && (
        <div className="bl-lines">
          {lines.length === 0 && <p className="bl-note">{w.noLines}</p>}
          {lines.map(({ sign, text, number }, index) => (
            <div key={index} data-sign={sign}>
              <span>{number}</span>
              <span>{sign !== '@' && sign}</span>
              <span>{text}</span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

function ImageAt({ path, checkpointId, caption }: { path: string; checkpointId: string; caption: string }): ReactNode {
  // A diff has no hashes, and a checkpoint names the content as well.
  const { data, error } = useRead(contentQuery(useOpenProject(), { path, checkpointId, hash: checkpointId }));
  const explain = useExplain();
  return (
    <figure className="bl-figure">
      {data && <img src={data.imageUrl} alt={`${caption}: ${path}`} />}
      <figcaption className="bl-details">{error ? explain(error) : caption}</figcaption>
    </figure>
  );
}
