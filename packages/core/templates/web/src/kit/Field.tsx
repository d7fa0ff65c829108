import { type ComponentProps, type ElementType, useId } from 'react';
import './Field.css';

/** className is for the whole field. An error is shown and announced. */
export type FieldProps = { label: string; hideLabel?: boolean; hint?: string; error?: string; inputClassName?: string };

/** Also for type="checkbox" and "radio". */
export function Input(props: FieldProps & ComponentProps<'input'>) {
  return <Field control="input" {...props} />;
}

export function Select(props: FieldProps & ComponentProps<'select'>) {
  return <Field control="select" {...props} />;
}

export function Textarea(props: FieldProps & ComponentProps<'textarea'>) {
  return <Field control="textarea" rows={3} {...props} />;
}

function Field({
  control: Control,
  label,
  hideLabel,
  hint,
  error,
  id: givenId,
  className = '',
  inputClassName = '',
  ...rest
}: FieldProps & { control: ElementType; id?: string; className?: string; rows?: number }) {
  const ownId = useId();
  const id = givenId ?? ownId;
  return (
    <div className={`kit-field ${className}`}>
      <label htmlFor={id} data-unseen={hideLabel || undefined}>
        {label}
      </label>
      <Control
        id={id}
        className={`kit-control ${inputClassName}`}
        aria-invalid={error ? true : undefined}
        aria-describedby={[hint && `${id}-hint`, error && `${id}-error`].filter(Boolean).join(' ') || undefined}
        {...rest}
      />
      {hint && <p id={`${id}-hint`}>{hint}</p>}
      {error && (
        <p id={`${id}-error`} role="alert">
          {error}
        </p>
      )}
    </div>
  );
}
