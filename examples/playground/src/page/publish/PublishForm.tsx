import type { PublishOptions } from '@buildloop/core/client';
import { ExternalLink, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { FieldError, Form, Input, Label, TextField } from 'react-aria-components';
import { isBusy, useProject, useView } from '../project/project.js';
import { Button } from '../ui/Button.js';
import { Spinner } from '../ui/EmptyState.js';

interface Props {
  /** What was typed last, if the site does not have it yet. */
  initialSlug?: string;
  pending: 'publish' | 'other' | false;
  onPublish(options: PublishOptions): void;
  onUnpublish(): void;
}

function problemWith(slug: string): string | undefined {
  const isValid = /^(?:[a-z\d](?:[a-z\d-]*[a-z\d])?)?$/i.test(slug.trim());
  return isValid ? undefined : 'Use a to z, digits, and hyphens between them, as in my-shop.';
}

export function PublishForm({ initialSlug, pending, onPublish, onUnpublish }: Props): ReactNode {
  const { setup } = useProject();
  const site = useView((view) => view.site);
  const checkpointId = useView((view) => view.checkpointId);
  const busy = useView(isBusy);
  const { live, url = '' } = site ?? {};
  const isCurrent = live?.checkpointId === checkpointId;
  const status = busy
    ? 'You can publish once this run has ended.'
    : !live
      ? 'The site stays as you publish it, whatever you change here.'
      : isCurrent
        ? 'The site has your latest changes.'
        : 'The site does not have your latest changes.';

  return (
    <Form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const slug = String(new FormData(event.currentTarget).get('slug')).trim();
        // So that a yes to losing data is a yes for these files alone.
        if (!pending && !busy) onPublish({ slug: slug || undefined, checkpointId });
      }}
    >
      {live && (
        <a
          href={url}
          target="_blank"
          rel="noreferrer"
          className="card flex items-center gap-2.5 p-3 font-medium hover:border-ink/25"
        >
          <Globe className="text-good" />
          <span className="mr-auto truncate">{new URL(url).host}</span>
          <ExternalLink className="text-muted" />
        </a>
      )}
      <TextField
        key={site?.slug}
        name="slug"
        defaultValue={initialSlug ?? site?.slug}
        maxLength={63}
        validate={problemWith}
        className="flex flex-col gap-1.5"
      >
        <Label className="text-[13px] text-muted">Address</Label>
        <div className="flex items-center gap-1.5">
          <Input
            placeholder={site?.slug ?? "From the app's title"}
            autoCapitalize="none"
            spellCheck={false}
            className="field flex-1"
          />
          <span className="text-[13px] text-muted">{setup.sitesUrl.split('*')[1]}</span>
        </div>
        <FieldError className="text-[13px] text-bad" />
      </TextField>
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p role="status" className="flex-1 max-sm:basis-full text-[13px] text-muted">
          {pending === 'publish' ? 'Building it, and trying the build. You can close this meanwhile.' : status}
        </p>
        {live && (
          <Button look="ghost" isDisabled={Boolean(pending)} onPress={onUnpublish}>
            Unpublish
          </Button>
        )}
        <Button type="submit" look="primary" isDisabled={busy || !checkpointId} isPending={Boolean(pending)}>
          {pending === 'publish' && <Spinner />}
          {!live ? 'Publish now' : isCurrent ? 'Publish again' : 'Publish changes'}
        </Button>
      </div>
    </Form>
  );
}
