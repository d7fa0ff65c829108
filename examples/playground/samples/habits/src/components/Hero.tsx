import { daysAgo, formatDay } from '@/lib/days';
import { type Habit, streakOf } from '@/lib/habits';

const NUMBERS = ['No', 'One', 'Two', 'Three', 'Four', 'Five', 'Six', 'Seven', 'Eight', 'Nine'];

export function Hero({ habits }: { habits: Habit[] }) {
  const today = daysAgo(0);
  const left = habits.filter(({ done }) => !done.includes(today)).sort((a, b) => streakOf(b) - streakOf(a));
  const kept = habits.length - left.length;
  const share = kept / (habits.length || 1);

  let headline = `${NUMBERS[left.length] ?? left.length} more, and the day is yours.`;
  if (left.length === 0) headline = kept > 0 ? 'All done. Enjoy the view.' : 'Start with one small thing.';

  return (
    <section className="relative isolate overflow-hidden rounded-card bg-linear-to-br from-primary-deep from-30% to-primary px-7 pt-9 pb-32 text-on-primary md:px-10 md:py-12">
      {/* The sun rises as the day's habits are ticked off. */}
      <svg
        aria-hidden="true"
        viewBox="0 0 700 240"
        preserveAspectRatio="xMaxYMax slice"
        className="absolute right-0 bottom-0 -z-10 h-40 w-full overflow-visible md:h-full md:w-[700px]"
      >
        <g
          className="fill-sun transition-transform duration-1000 ease-out"
          style={{ transform: `translateY(${-share * 115}px)` }}
        >
          <circle cx="520" cy="190" r="150" opacity="0.06" />
          <circle cx="520" cy="190" r="100" opacity="0.1" />
          <circle cx="520" cy="190" r="54" />
        </g>
        <path d="M60 240C220 235 300 140 410 148S560 205 700 120V240Z" className="fill-primary" />
        <path d="M0 240C200 240 300 190 420 196S590 150 700 178V240Z" className="fill-primary-deep" opacity="0.55" />
        <path d="M200 240C340 238 400 205 510 214S640 222 700 205V240Z" className="fill-primary-deep" />
      </svg>

      <p className="text-xs font-semibold tracking-[0.16em] text-sun uppercase">
        {formatDay(today, { weekday: 'long', day: 'numeric', month: 'long' })}
      </p>
      <h1 className="mt-3 max-w-md font-display text-4xl leading-[1.08] tracking-tight md:text-[2.75rem]">
        {headline}
      </h1>
      <p aria-live="polite" className="mt-4 max-w-lg text-on-primary/80">
        {kept} of {habits.length} done.
        {left.length > 0 && ` Next up: “${left[0].name}”, for day ${streakOf(left[0]) + 1} in a row.`}
      </p>
    </section>
  );
}
