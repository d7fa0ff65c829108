import { HabitRow } from '@/components/HabitRow';
import { Heatmap } from '@/components/Heatmap';
import { Hero } from '@/components/Hero';
import { percentOver, streakOf } from '@/lib/habits';
import type { HabitStore } from '@/lib/use-habits';

export function Today({ habits, toggle }: HabitStore) {
  const figures = {
    'Last 7 days': `${percentOver(habits, 7)}%`,
    'Top streak': Math.max(0, ...habits.map(streakOf)),
    'Check-ins': habits.reduce((sum, { done }) => sum + done.length, 0),
  };
  return (
    <div className="grid gap-5">
      <Hero habits={habits} />
      <div className="grid grid-cols-1 gap-5 lg:grid-cols-[1fr_24rem]">
        <ul aria-label="Habits" className="divide-y rounded-card bg-surface py-1.5 shadow-card">
          {habits.map((habit) => (
            <HabitRow key={habit.id} habit={habit} onToggle={(day) => toggle(habit.id, day)} />
          ))}
          {habits.length === 0 && (
            <li className="p-12 text-center text-muted">Add a habit, and it will wait for you here each day.</li>
          )}
        </ul>

        <section className="flex flex-col justify-between gap-5 rounded-card bg-surface p-6 shadow-card lg:max-h-96">
          <h2 className="font-display text-xl">Your season so far</h2>
          <Heatmap habits={habits} weeks={14} colour="var(--color-primary)" />
          <dl className="grid grid-cols-3 border-t pt-4">
            {Object.entries(figures).map(([label, value]) => (
              <div key={label} className="flex flex-col-reverse">
                <dt className="text-xs text-muted">{label}</dt>
                <dd className="font-display text-3xl">{value}</dd>
              </div>
            ))}
          </dl>
        </section>
      </div>
    </div>
  );
}
