import type { ReactNode } from 'react';
import { FieldError, Input, Label, TextField, type TextFieldProps } from 'react-aria-components';

interface Props extends TextFieldProps {
  label: string;
  hint?: string;
  /** Goes after the input. */
  suffix?: string;
}

export function Field({ label, hint, suffix, ...field }: Props): ReactNode {
  return (
    <TextField {...field} className="bl-field">
      <Label>{label}</Label>
      <div className="bl-row">
        <Input placeholder={hint} autoCapitalize="none" spellCheck={false} className="bl-input" />
        {suffix && <span className="bl-note">{suffix}</span>}
      </div>
      <FieldError className="bl-note" data-tone="bad" />
    </TextField>
  );
}
