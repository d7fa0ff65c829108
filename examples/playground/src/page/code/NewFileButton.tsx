import { FilePlus2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { DialogTrigger, FieldError, Form, Input, Label, TextField } from 'react-aria-components';
import { Button, IconButton } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';

function problemWith(path: string): string | undefined {
  const isInside = path
    .trim()
    .split('/')
    .every((name) => !['', '.', '..'].includes(name));
  return isInside ? undefined : 'Give a path inside the project, such as src/notes.md.';
}

export function NewFileButton({ onCreate }: { onCreate(path: string): void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <IconButton icon={FilePlus2} label="New file" />
      <Dialog title="New file">
        <Form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            onCreate(String(new FormData(event.currentTarget).get('path')).trim());
            setOpen(false);
          }}
        >
          <TextField name="path" autoFocus validate={problemWith} className="flex flex-col gap-1.5">
            <Label className="text-[13px] text-muted">Path</Label>
            <Input placeholder="src/components/Footer.tsx" className="field font-mono text-[13px]" />
            <FieldError className="text-[13px] text-bad" />
          </TextField>
          <Button type="submit" look="primary" className="self-end">
            Open in the editor
          </Button>
        </Form>
      </Dialog>
    </DialogTrigger>
  );
}
