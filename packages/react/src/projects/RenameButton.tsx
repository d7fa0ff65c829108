import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DialogTrigger, Form } from 'react-aria-components';
import { useCommand } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Field } from '../ui/Field.js';

export function RenameButton({ projectId, title }: { projectId: string; title?: string }): ReactNode {
  const {
    words: w,
    client,
    shared: { queries },
  } = useSettings();
  const [isOpen, setOpen] = useState(false);
  const rename = useCommand(async (next: string) => {
    await client.projects.update(projectId, { title: next });
    await queries.invalidateQueries({ queryKey: [{ list: 'projects' }] });
    setOpen(false);
  });
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <IconButton icon={Pencil} label={w.renameProject} />
      <Dialog title={w.renameProject}>
        <Form
          className="bl-form"
          onSubmit={(event) => {
            event.preventDefault();
            rename.mutate(String(new FormData(event.currentTarget).get('title')));
          }}
        >
          <Field
            name="title"
            autoFocus
            label={w.title}
            defaultValue={title}
            maxLength={200}
            onFocus={({ target }) => (target as HTMLInputElement).select()}
            validate={(text) => (text.trim() ? undefined : w.titleIsBlank)}
          />
          <div className="bl-actions">
            <Button type="submit" look="primary" isPending={rename.isPending}>
              {w.rename}
            </Button>
          </div>
        </Form>
      </Dialog>
    </DialogTrigger>
  );
}
