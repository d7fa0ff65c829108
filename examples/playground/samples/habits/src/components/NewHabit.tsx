import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Button } from '@/kit/Button';
import { Dialog } from '@/kit/Dialog';
import { Input } from '@/kit/Field';
import { KINDS, type Kind } from '@/lib/habits';
import type { HabitStore } from '@/lib/use-habits';
import { Badge } from './Badge';

export function NewHabit({ onAdd }: { onAdd: HabitStore['add'] }) {
  const [isOpen, setIsOpen] = useState(false);

  function save(form: FormData) {
    onAdd({
      name: String(form.get('name')).trim(),
      cue: String(form.get('cue')).trim(),
      kind: form.get('kind') as Kind,
    });
    setIsOpen(false);
  }

  return (
    <>
      <Button icon={Plus} className="bg-foreground text-surface" onClick={() => setIsOpen(true)}>
        New habit
      </Button>
      <Dialog open={isOpen} onClose={() => setIsOpen(false)} title="What will you tend?">
        <form action={save} className="grid gap-5">
          <Input
            label="Habit"
            name="name"
            required
            pattern=".*\S.*"
            maxLength={40}
            placeholder="Stretch for five minutes"
          />
          <Input label="When or where" name="cue" maxLength={40} placeholder="While the kettle boils" />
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
          <Button>Add habit</Button>
        </form>
      </Dialog>
    </>
  );
}
