import { BookOpen, CookingPot, Hammer, Tent } from 'lucide-react';
import { useState } from 'react';
import { api, useAction } from '@/backend/api';
import { Button } from '@/kit/Button';
import { Input } from '@/kit/Field';
import type { Thing } from '@/lib/types';

const ICONS = { tools: Hammer, kitchen: CookingPot, outdoors: Tent, books: BookOpen };

export function ThingCard({ id, title, kind, owner, isMine, isAsked }: Thing) {
  const [isAsking, setIsAsking] = useState(false);
  const ask = useAction((form: FormData) => api.post(`/things/${id}/requests`, { message: form.get('message') }));
  const remove = useAction(() => api.delete(`/things/${id}`));
  const Icon = ICONS[kind];
  return (
    <li className="flex flex-col gap-3 rounded-card bg-surface p-4 shadow-card">
      <span className="grid h-20 place-items-center rounded-control bg-primary-soft text-primary">
        <Icon className="size-9" strokeWidth={1.5} />
      </span>
      <div className="flex-1">
        <h3 className="font-display text-lg leading-snug">{title}</h3>
        <p className="text-sm text-muted">{isMine ? 'Yours' : owner ? `From ${owner}` : 'In the street shed'}</p>
      </div>
      {isMine ? (
        <Button variant="secondary" onClick={() => remove.run()}>
          Remove
        </Button>
      ) : isAsked ? (
        <p className="py-1.5 text-sm font-medium text-success">You have asked</p>
      ) : isAsking ? (
        <form action={ask.run} className="flex gap-2">
          <Input label="Message" hideLabel name="message" placeholder="For when?" required />
          <Button>Send</Button>
        </form>
      ) : (
        <Button variant="secondary" aria-label={`Borrow ${title}`} onClick={() => setIsAsking(true)}>
          Borrow
        </Button>
      )}
      {(ask.error ?? remove.error) && (
        <p role="alert" className="text-sm text-danger">
          {ask.error ?? remove.error}
        </p>
      )}
    </li>
  );
}
