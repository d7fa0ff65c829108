import type { ComponentProps } from 'react';

const LABEL = 'grid gap-1.5 text-sm font-medium';
const FIELD = 'rounded-control border border-line bg-surface px-3 py-2 text-base font-normal';
const BUTTONS = {
  primary: 'rounded-control bg-primary px-4 py-2.5 font-medium text-on-primary disabled:opacity-60',
  ghost: 'text-sm text-muted underline',
};

export function Button({ variant = 'primary', ...rest }: { variant?: 'primary' | 'ghost' } & ComponentProps<'button'>) {
  return <button type="button" className={BUTTONS[variant]} {...rest} />;
}

export function Input({ label, ...rest }: { label: string } & ComponentProps<'input'>) {
  return (
    <label className={LABEL}>
      {label}
      <input className={FIELD} {...rest} />
    </label>
  );
}

export function Select({ label, ...rest }: { label: string } & ComponentProps<'select'>) {
  return (
    <label className={LABEL}>
      {label}
      <select className={FIELD} {...rest} />
    </label>
  );
}
