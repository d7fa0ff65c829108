import { type ReactNode, useDeferredValue, useMemo } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

const PLUGINS = [remarkGfm];

/** Only whole web and mail addresses are links. A relative one would lead into the host's own pages. */
function SafeLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: SafeLink,
  // Loading an image would send its address, and whatever a misled model put in it, to a stranger.
  img: ({ src, alt }) => <SafeLink href={String(src)}>{alt || String(src)}</SafeLink>,
};

/** A model's words. HTML in them shows as text. */
export function Markdown({ text }: { text: string }): ReactNode {
  // A long reply is parsed as often as there is time for, and not for every delta.
  const shown = useDeferredValue(text);
  return useMemo(
    () => (
      <div className="bl-markdown">
        <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
          {shown}
        </ReactMarkdown>
      </div>
    ),
    [shown],
  );
}
