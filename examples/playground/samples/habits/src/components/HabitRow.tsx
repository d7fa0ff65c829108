import { Check, Flame } from 'lucide-react';
import { Button } from '@/kit/Button';
import { type Day, daysAgo, formatDay, lastDays } from '@/lib/days';
import { colourOf, type Habit, streakOf } from '@/lib/habits';
import { Badge } from './Badge';

export function HabitRow({ habit, onToggle }: { habit: Habit; onToggle: (day: Day) => void }) {
  const today = daysAgo(0);
  const doneToday = habit.done.includes(today);
  return (
    <li className="flex items-center gap-3 px-4 py-3.5 sm:gap-4 sm:px-5">
      <Badge kind={habit.kind} />
      <div className="min-w-0 flex-1">
        <p className="font-medium wrap-break-word">{habit.name}</p>
        <p className="truncate text-sm text-muted max-sm:hidden">{habit.cue}</p>
      </div>

      <div className="hidden gap-1 sm:flex" style={{ color: colourOf(habit.kind) }}>
        {lastDays(7)
          .slice(0, -1)
          .map((day) => (
            <button
              key={day}
              type="button"
              aria-label={`${habit.name}, ${formatDay(day, { weekday: 'long' })}`}
              aria-pressed={habit.done.includes(day)}
              onClick={() => onToggle(day)}
              className="size-7 rounded-full text-[11px] font-semibold transition not-aria-pressed:text-muted hover:bg-current/25 aria-pressed:bg-current/15"
            >
              {formatDay(day, { weekday: 'narrow' })}
            </button>
          ))}
      </div>

      <p className="flex w-11 items-center justify-end gap-1 text-sm font-semibold text-ember tabular-nums">
        <Flame aria-hidden className={`size-4 ${doneToday ? 'fill-sun' : ''}`} />
        {streakOf(habit)}
        <span className="sr-only">days in a row</span>
      </p>
      <Button
        icon={Check}
        aria-label={`${habit.name}, today`}
        aria-pressed={doneToday}
        onClick={() => onToggle(today)}
        className="rounded-full not-aria-pressed:border-line not-aria-pressed:bg-surface not-aria-pressed:text-line"
      />
    </li>
  );
}
