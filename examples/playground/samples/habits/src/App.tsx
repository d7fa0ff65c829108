import { Sprout } from 'lucide-react';
import { Route, Routes } from 'react-router';
import { NewHabit } from '@/components/NewHabit';
import { AppShell } from '@/kit/AppShell';
import { useHabits } from '@/lib/use-habits';
import { Progress } from '@/pages/Progress';
import { Today } from '@/pages/Today';

export default function App() {
  const store = useHabits();
  return (
    <AppShell
      brand={
        <>
          <Sprout aria-hidden className="text-primary" />
          Tend
        </>
      }
      links={[
        { to: '/', label: 'Today' },
        { to: '/progress', label: 'Progress' },
      ]}
      actions={<NewHabit onAdd={store.add} />}
    >
      <Routes>
        <Route path="/progress" element={<Progress {...store} />} />
        <Route path="*" element={<Today {...store} />} />
      </Routes>
    </AppShell>
  );
}
