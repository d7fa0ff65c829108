import { useState } from 'react';
import { useAction } from './api';
import { Button, Input, Select } from './controls';
import { signIn, signUp } from './session';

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
      {isNew && <Input label="Name" name="name" autoComplete="name" required />}
      <Input label="Email" name="email" type="email" autoComplete="email" required />
      <Input
        label="Password"
        name="password"
        type="password"
        autoComplete={isNew ? 'new-password' : 'current-password'}
        minLength={8}
        required
      />
      {isNew && roles && (
        <Select label="Role" name="role">
          {Object.entries(roles).map(([role, label]) => (
            <option key={role} value={role}>
              {label}
            </option>
          ))}
        </Select>
      )}
      {submit.error && (
        <p role="alert" className="text-sm text-danger">
          {submit.error}
        </p>
      )}
      <Button type="submit" disabled={submit.isPending}>
        {isNew ? 'Sign up' : 'Sign in'}
      </Button>
      <Button variant="ghost" onClick={() => setIsNew(!isNew)}>
        {isNew ? 'I have an account' : 'Create an account'}
      </Button>
    </form>
  );
}
