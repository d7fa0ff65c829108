import { api, useAction, useApi } from '@/backend/api';
import { ThingCard } from '@/components/ThingCard';
import { Button } from '@/kit/Button';
import { Input, Select } from '@/kit/Field';
import { type BorrowRequest, KINDS, type Thing } from '@/lib/types';

export function Shelf() {
  const things = useApi<Thing[]>('/things');
  const requests = useApi<BorrowRequest[]>('/requests');
  const lend = useAction((form: FormData) => api.post('/things', Object.fromEntries(form)));
  const error = lend.error ?? things.error?.message ?? requests.error?.message;
  return (
    <div className="grid items-start gap-8 md:grid-cols-[1fr_16rem]">
      <section className="grid gap-4">
        <h2 className="font-display text-3xl">On the shelf</h2>
        <form action={lend.run} className="flex flex-wrap gap-2">
          <Input
            label="Thing"
            hideLabel
            name="title"
            placeholder="What can you lend?"
            required
            className="grow basis-56"
          />
          <Select label="Kind" hideLabel name="kind" inputClassName="capitalize">
            {KINDS.map((kind) => (
              <option key={kind}>{kind}</option>
            ))}
          </Select>
          <Button>Lend it</Button>
        </form>
        {error && (
          <p role="alert" className="text-danger">
            {error}
          </p>
        )}
        <ul className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
          {things.data?.map((thing) => (
            <ThingCard key={thing.id} {...thing} />
          ))}
        </ul>
      </section>
      <section className="grid gap-3 rounded-card bg-primary-soft p-5">
        <h2 className="font-display text-xl">Your requests</h2>
        {requests.data?.length === 0 && <p className="text-sm">None yet. Only the borrower and the owner see one.</p>}
        {requests.data?.map(({ id, title, borrower, message }) => (
          <article key={id} className="rounded-control bg-surface p-3 text-sm">
            <h3 className="font-medium">
              {borrower} asks for {title}
            </h3>
            <p className="text-muted">{message}</p>
          </article>
        ))}
      </section>
    </div>
  );
}
