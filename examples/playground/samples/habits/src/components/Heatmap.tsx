import { formatDay, lastWeeks } from '@/lib/days';
import { type Habit, shareOn } from '@/lib/habits';

export function Heatmap({ habits, weeks, colour }: { habits: Habit[]; weeks: number; colour: string }) {
  const days = lastWeeks(weeks);
  return (
    <figure>
      <div className="grid auto-cols-fr grid-flow-col grid-rows-7 gap-[3px]">
        {days.map((day) => {
          const percent = Math.round(shareOn(habits, day) * 100);
          return (
            <span
              key={day}
              title={`${formatDay(day, { day: 'numeric', month: 'long' })}: ${percent}%`}
              className="aspect-square rounded-[28%] transition-colors"
              style={{ background: `color-mix(in oklab, ${colour} ${percent}%, var(--color-background))` }}
            />
          );
        })}
      </div>
      <figcaption className="mt-2.5 flex justify-between text-xs text-muted">
        <span>{formatDay(days[0], { day: 'numeric', month: 'long' })}</span>
        <span>Today</span>
      </figcaption>
    </figure>
  );
}
