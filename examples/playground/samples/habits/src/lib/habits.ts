import { BookOpen, Droplets, Footprints, Music, PenLine, Sprout } from 'lucide-react';
import { type Day, daysAgo, lastDays } from './days';

export const KINDS = {
  Move: { icon: Footprints, hue: 160 },
  Read: { icon: BookOpen, hue: 55 },
  Drink: { icon: Droplets, hue: 235 },
  Play: { icon: Music, hue: 310 },
  Write: { icon: PenLine, hue: 15 },
  Grow: { icon: Sprout, hue: 130 },
};
export type Kind = keyof typeof KINDS;

export interface Habit {
  id: string;
  name: string;
  cue: string;
  kind: Kind;
  done: Day[];
}

export const colourOf = (kind: Kind) => `oklch(58% 0.12 ${KINDS[kind].hue})`;

export function streakOf({ done }: Habit): number {
  const start = done.includes(daysAgo(0)) ? 0 : 1;
  let length = 0;
  while (done.includes(daysAgo(start + length))) length++;
  return length;
}

/** The share of the habits that were kept on a day, from 0 to 1. */
export function shareOn(habits: Habit[], day: Day): number {
  return habits.filter(({ done }) => done.includes(day)).length / (habits.length || 1);
}

export function percentOver(habits: Habit[], days: number): number {
  return Math.round((lastDays(days).reduce((sum, day) => sum + shareOn(habits, day), 0) / days) * 100);
}

/** Half a year that gets steadier with time, and ends in a run of `streak` days. */
function history(streak: number, doneToday: boolean): Day[] {
  const first = doneToday ? 0 : 1;
  const luck = (ago: number) => Math.abs(Math.sin(ago * 12.9 + streak * 7.3) * 437.5) % 1;
  return Array.from({ length: 182 }, (_, ago) => ago)
    .filter((ago) => ago >= first && (ago < first + streak || (ago > first + streak && luck(ago) < 0.9 - ago / 230)))
    .map(daysAgo);
}

export const STARTER_HABITS: Habit[] = [
  { id: 'walk', name: 'Walk by the river', cue: 'Before the first coffee', kind: 'Move', done: history(23, true) },
  { id: 'water', name: 'Drink two litres', cue: 'Refill at lunch', kind: 'Drink', done: history(9, true) },
  { id: 'write', name: 'Write three lines', cue: 'On the train home', kind: 'Write', done: history(4, true) },
  { id: 'piano', name: 'Practise piano', cue: 'Scales, then the Satie', kind: 'Play', done: history(2, false) },
  { id: 'read', name: 'Read twenty pages', cue: 'Phone in the other room', kind: 'Read', done: history(12, false) },
];
