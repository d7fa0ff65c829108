import { useState } from 'react';
import { useAction } from './api';
import { signIn, signUp } from './session';

const LABEL = 'grid gap-1.5 text-sm font-medium';
const FIELD = 'rounded-control border border-line bg-surface px-3 py-2 text-base font-normal';

/** `roles` gives a label for each role that a new user may choose, such as `{ buyer: 'Buyer', seller: 'Seller' }`. */
export function SignInForm({ roles }: { roles?: Record<string, string> }) {
  const [isNew, setIsNew] = useState(false);
  const submit = useAction((form: HTMLFormElement) => {
    const { name, email, password, role } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    return isNew ? signUp({ name, email, password, role }) : signIn({ email, password });
  });
  return (
    <form
      className="grid w-full max-w-sm gap-4 rounded-card border border-line bg-surface p-6 shadow-card"
      onSubmit={(event) => {
        event.preventDefault();
        void submit.run(event.currentTarget);
      }}
    >
      <h2 className="font-display text-2xl">{isNew ? 'Create your account' : 'Welcome back'}</h2>
      {isNew && (
        <label className={LABEL}>
          Name
          <input className={FIELD} name="name" autoComplete="name" required />
        </label>
      )}
      <label className={LABEL}>
        Email
        <input className={FIELD} name="email" type="email" autoComplete="email" required />
      </label>
      <label className={LABEL}>
        Password
        <input
          className={FIELD}
          name="password"
          type="password"
          autoComplete={isNew ? 'new-password' : 'current-password'}
          minLength={8}
          required
        />
      </label>
      {isNew && roles && (
        <label className={LABEL}>
          Role
          <select className={FIELD} name="role">
            {Object.entries(roles).map(([role, label]) => (
              <option key={role} value={role}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      {submit.error && (
        <p role="alert" className="text-sm text-danger">
          {submit.error}
        </p>
      )}
      <button
        type="submit"
        disabled={submit.isPending}
        className="rounded-control bg-primary px-4 py-2.5 font-medium text-on-primary disabled:opacity-60"
      >
        {isNew ? 'Sign up' : 'Sign in'}
      </button>
      <button type="button" className="text-sm text-muted underline" onClick={() => setIsNew(!isNew)}>
        {isNew ? 'I have an account' : 'Create an account'}
      </button>
    </form>
  );
}
