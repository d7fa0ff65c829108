import { House } from 'lucide-react';
import { SignInForm } from '@/backend/SignInForm';
import { signOut, useSession } from '@/backend/session';
import { AppShell } from '@/kit/AppShell';
import { Button } from '@/kit/Button';
import { Shelf } from '@/pages/Shelf';

export default function App() {
  const { user, isLoading } = useSession();
  return (
    <AppShell
      brand={
        <>
          <House className="text-primary" />
          <h1>Street Shelf</h1>
        </>
      }
      actions={
        user && (
          <Button variant="ghost" onClick={signOut}>
            Sign out
          </Button>
        )
      }
    >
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
    </AppShell>
  );
}
