'use client';
import { Builder } from '@buildloop/react';
import { createAuthClient } from 'better-auth/react';

const auth = createAuthClient({ fetchOptions: { onError: ({ error }) => alert(error.message) } });
const account = (form: FormData) => ({ name: '', email: `${form.get('email')}`, password: `${form.get('password')}` });

export default function Page(): React.ReactNode {
  const { data, isPending } = auth.useSession();
  const signOut = <input type="button" value="Sign out" onClick={() => auth.signOut()} />;
  if (data) return <Builder prefix={`${data.user.id}:`} actions={signOut} />;
  return (
    <form style={{ display: isPending ? 'none' : 'grid', gap: 8, width: 260, margin: '30vh auto' }}>
      <input name="email" type="email" aria-label="Email" placeholder="Email" required />
      <input name="password" type="password" aria-label="Password" placeholder="Password" required />
      <input type="submit" value="Sign in" formAction={(form) => void auth.signIn.email(account(form))} />
      <input type="submit" value="Create an account" formAction={(form) => void auth.signUp.email(account(form))} />
    </form>
  );
}
