import { FilePlus2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DialogTrigger, Form } from 'react-aria-components';
import { useWords } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Field } from '../ui/Field.js';

function isInside(path: string): boolean {
  return path
    .trim()
    .split('/')
    .every((name) => !['', '.', '..'].includes(name));
}

export function NewFileButton({ onCreate }: { onCreate(path: string): void }): ReactNode {
  const w = useWords();
  const [isOpen, setOpen] = useState(false);
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <IconButton icon={FilePlus2} label={w.newFile} />
      <Dialog title={w.newFile}>
        <Form
          className="bl-form"
          onSubmit={(event) => {
            event.preventDefault();
            onCreate(String(new FormData(event.currentTarget).get('path')).trim());
            setOpen(false);
          }}
        >
          <Field
            name="path"
            autoFocus
            label={w.path}
            hint="src/components/Footer.tsx"
            validate={(path) => (isInside(path) ? undefined : w.badPath)}
          />
          <div className="bl-actions">
            <Button type="submit" look="primary">
              {w.openInEditor}
            </Button>
          </div>
        </Form>
      </Dialog>
    </DialogTrigger>
  );
}
