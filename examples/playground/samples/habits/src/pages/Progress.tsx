import { Trash2 } from 'lucide-react';
import { Badge } from '@/components/Badge';
import { Heatmap } from '@/components/Heatmap';
import { ConfirmButton } from '@/kit/Dialog';
import { colourOf, percentOver, streakOf } from '@/lib/habits';
import type { HabitStore } from '@/lib/use-habits';

export function Progress({ habits, leader, remove }: HabitStore) {
  return (
    <>
      <h1 className="mt-4 font-display text-4xl tracking-tight">Half a year, day by day</h1>
      <p className="mt-2 mb-7 text-muted">
        {leader
          ? `You kept ${percentOver(habits, 30)}% of your habits in the last 30 days. “${leader}” leads.`
          : 'Add a habit to start its history.'}
      </p>
      <div className="grid grid-cols-1 gap-5 md:grid-cols-2">
        {habits.map((habit) => (
          <article key={habit.id} className="rounded-card bg-surface p-6 shadow-card">
            <header className="mb-5 flex items-center gap-4">
              <Badge kind={habit.kind} />
              <div className="min-w-0 flex-1">
                <h2 className="truncate font-medium">{habit.name}</h2>
                <p className="text-sm text-muted">
                  {streakOf(habit)} in a row · {percentOver([habit], 30)}% of the last 30 days
                </p>
              </div>
              <ConfirmButton
                variant="ghost"
                icon={Trash2}
                aria-label={`Remove ${habit.name}`}
                question={`Remove “${habit.name}” and its history?`}
                action="Remove"
                onConfirm={() => remove(habit.id)}
              />
            </header>
            <Heatmap habits={[habit]} weeks={26} colour={colourOf(habit.kind)} />
          </article>
        ))}
      </div>
    </>
  );
}
