import { Sprout } from 'lucide-react';
import { NavLink, Route, Routes } from 'react-router';
import { NewHabit } from '@/components/NewHabit';
import { useHabits } from '@/lib/use-habits';
import { Progress } from '@/pages/Progress';
import { Today } from '@/pages/Today';

const TAB =
  'rounded-full px-4 py-2 text-muted transition hover:text-foreground aria-[current]:bg-primary-soft aria-[current]:text-primary';

export default function App() {
  const store = useHabits();
  return (
    <div className="mx-auto max-w-6xl px-4 pb-10 sm:px-6">
      <header className="flex items-center gap-2 py-5 sm:gap-4">
        <p className="mr-auto flex items-center gap-2 font-display text-2xl font-semibold tracking-tight">
          <Sprout aria-hidden className="size-6 text-primary" />
          Tend
        </p>
        <nav className="flex text-sm font-medium">
          <NavLink to="/" className={TAB}>
            Today
          </NavLink>
          <NavLink to="/progress" className={TAB}>
            Progress
          </NavLink>
        </nav>
        <NewHabit onAdd={store.add} />
      </header>
      <main>
        <Routes>
          <Route path="/progress" element={<Progress {...store} />} />
          <Route path="*" element={<Today {...store} />} />
        </Routes>
      </main>
    </div>
  );
}
