import type { PublishOptions } from '@buildloop/core/client';
import { ExternalLink, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { Form } from 'react-aria-components';
import { isBusy, useView } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { Spinner } from '../ui/EmptyState.js';
import { Field } from '../ui/Field.js';

const SLUG = /^(?:[a-z\d](?:[a-z\d-]*[a-z\d])?)?$/i;

interface Props {
  /** What was typed last, if the site does not have it yet. */
  initialSlug?: string;
  /** The rest of a site's host name. */
  suffix?: string;
  pending: 'publish' | 'other' | false;
  onPublish(options: PublishOptions): void;
  onUnpublish(): void;
}

export function PublishForm({ initialSlug, suffix, pending, onPublish, onUnpublish }: Props): ReactNode {
  const w = useWords();
  const site = useView((view) => view.site);
  const checkpointId = useView((view) => view.checkpointId);
  const busy = useView(isBusy);
  const { live, url } = site ?? {};
  const isCurrent = live?.checkpointId === checkpointId;

  function status(): string {
    if (pending === 'publish') return w.publishing;
    if (busy) return w.publishAfterRun;
    if (!live) return w.siteStays;
    return isCurrent ? w.siteIsCurrent : w.siteIsBehind;
  }

  return (
    <Form
      className="bl-form"
      onSubmit={(event) => {
        event.preventDefault();
        const slug = String(new FormData(event.currentTarget).get('slug')).trim();
        // So that a yes to losing data is a yes for these files alone.
        if (!pending && !busy) onPublish({ slug: slug || undefined, checkpointId });
      }}
    >
      {live && url && (
        <a href={url} target="_blank" rel="noreferrer" className="bl-card bl-site">
          <Globe data-tone="good" />
          <b className="bl-grow bl-one-line">{new URL(url).host}</b>
          <ExternalLink data-tone="muted" />
        </a>
      )}
      <Field
        key={site?.slug}
        name="slug"
        label={w.address}
        hint={site?.slug ?? w.addressHint}
        suffix={suffix}
        defaultValue={initialSlug ?? site?.slug}
        maxLength={63}
        validate={(slug) => (SLUG.test(slug.trim()) ? undefined : w.badAddress)}
      />
      <div className="bl-actions">
        <p role="status" className="bl-note">
          {status()}
        </p>
        {live && (
          <Button look="ghost" isDisabled={Boolean(pending)} onPress={onUnpublish}>
            {w.unpublish}
          </Button>
        )}
        <Button type="submit" look="primary" isDisabled={busy || !checkpointId} isPending={Boolean(pending)}>
          {pending === 'publish' && <Spinner />}
          {!live ? w.publishNow : isCurrent ? w.publishAgain : w.publishChanges}
        </Button>
      </div>
    </Form>
  );
}
