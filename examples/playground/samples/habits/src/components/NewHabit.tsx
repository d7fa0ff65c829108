import { Plus } from 'lucide-react';
import { useRef } from 'react';
import { KINDS, type Kind } from '@/lib/habits';
import type { HabitStore } from '@/lib/use-habits';
import { Badge } from './Badge';

const FIELD = 'mt-1.5 w-full rounded-control border bg-background px-3.5 py-2.5 font-normal';
const BUTTON = 'flex items-center gap-1.5 rounded-full px-4 py-2.5 text-sm font-medium transition';

export function NewHabit({ onAdd }: { onAdd: HabitStore['add'] }) {
  const dialog = useRef<HTMLDialogElement>(null);

  function save(form: FormData) {
    onAdd({
      name: String(form.get('name')).trim(),
      cue: String(form.get('cue')).trim(),
      kind: form.get('kind') as Kind,
    });
    dialog.current?.close();
  }

  return (
    <>
      <button
        type="button"
        onClick={() => dialog.current?.showModal()}
        className={`${BUTTON} bg-foreground text-surface hover:bg-primary`}
      >
        <Plus aria-hidden className="size-4" />
        <span className="max-sm:sr-only">New habit</span>
      </button>

      <dialog
        ref={dialog}
        aria-label="New habit"
        className="m-auto w-[26rem] rounded-card bg-surface p-7 text-foreground shadow-2xl backdrop:bg-primary-deep/50"
      >
        <form action={save} className="grid gap-5 text-sm font-medium">
          <h2 className="font-display text-2xl">What will you tend?</h2>
          <label>
            Habit
            <input
              name="name"
              required
              pattern=".*\S.*"
              maxLength={40}
              placeholder="Stretch for five minutes"
              className={FIELD}
            />
          </label>
          <label>
            When or where
            <input name="cue" maxLength={40} placeholder="While the kettle boils" className={FIELD} />
          </label>
          <fieldset aria-label="Icon" className="flex flex-wrap justify-between gap-1">
            {(Object.keys(KINDS) as Kind[]).map((kind, index) => (
              <label
                key={kind}
                className="cursor-pointer rounded-control outline-offset-2 outline-primary has-checked:outline-2"
              >
                <input
                  type="radio"
                  name="kind"
                  value={kind}
                  aria-label={kind}
                  defaultChecked={index === 0}
                  className="sr-only"
                />
                <Badge kind={kind} />
              </label>
            ))}
          </fieldset>
          <div className="flex justify-end gap-2">
            <button type="button" onClick={() => dialog.current?.close()} className={`${BUTTON} hover:bg-background`}>
              Cancel
            </button>
            <button type="submit" className={`${BUTTON} bg-primary text-on-primary hover:bg-primary-deep`}>
              Add habit
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
