import type { FileDiff } from '@buildloop/core/client';
import clsx from 'clsx';
import { parsePatch } from 'diff';
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Button } from 'react-aria-components';

interface Line {
  /** `@` stands for lines that are left out. */
  sign: string;
  text: string;
  /** In the new file, or for a removed line in the old one. */
  number?: number;
}

const TINTS: Record<string, string> = { '+': 'bg-good/10', '-': 'bg-bad/10', '@': 'bg-wash text-muted' };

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

export function Diff({ path, change, patch, startsOpen }: FileDiff & { startsOpen: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const lines = useMemo(() => linesOf(patch ?? ''), [patch]);
  const [added, removed] = ['+', '-'].map((wanted) => lines.filter(({ sign }) => sign === wanted).length);
  return (
    <div className="shrink-0 overflow-hidden rounded-lg border font-mono text-xs">
      <Button
        aria-expanded={isOpen}
        onPress={() => setOpen(!isOpen)}
        className="group flex h-9 w-full items-center gap-2 rounded-lg px-2.5 -outline-offset-2 hover:bg-wash"
      >
        <ChevronRight className="size-3.5 text-muted transition-transform group-aria-expanded:rotate-90" />
        <span className="truncate">{path}</span>
        <span className="mr-auto font-sans text-muted">{change !== 'modified' && change}</span>
        {added ? <span className="text-good">+{added}</span> : null}
        {removed ? <span className="text-bad">−{removed}</span> : null}
      </Button>
      {isOpen && (
        <div className="border-t leading-5">
          {lines.length === 0 && (
            <p className="p-3 font-sans text-muted">There are no lines to show: it is empty, not text, or too large.</p>
          )}
          {lines.map(({ sign, text, number }, index) => (
            <div key={index} className={clsx('flex', TINTS[sign])}>
              <span className="w-10 shrink-0 text-right text-muted select-none">{number}</span>
              <span className="w-6 shrink-0 text-center text-muted select-none">{sign !== '@' && sign}</span>
              <span className="min-w-0 pr-2 whitespace-pre-wrap wrap-anywhere">{text}</span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
