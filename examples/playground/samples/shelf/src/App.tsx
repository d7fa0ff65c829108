import { House } from 'lucide-react';
import { SignInForm } from '@/backend/SignInForm';
import { signOut, useSession } from '@/backend/session';
import { Shelf } from '@/pages/Shelf';

export default function App() {
  const { user, isLoading } = useSession();
  return (
    <div className="mx-auto max-w-5xl px-5 pb-12">
      <header className="flex items-center gap-3 py-6">
        <House className="text-primary" />
        <h1 className="mr-auto font-display text-xl">Street Shelf</h1>
        {user && (
          <button type="button" className="text-sm text-muted underline" onClick={signOut}>
            Sign out
          </button>
        )}
      </header>
      <main>
        {user ? (
          <Shelf />
        ) : (
          <div className="grid items-center justify-items-center gap-10 py-8 md:grid-cols-2">
            <div className="grid gap-4">
              <p className="font-display text-5xl leading-tight">One ladder is enough for a whole street.</p>
              <p className="text-lg text-muted">Lend what you rarely use, and borrow what you rarely need.</p>
            </div>
            {!isLoading && <SignInForm />}
          </div>
        )}
      </main>
    </div>
  );
}
