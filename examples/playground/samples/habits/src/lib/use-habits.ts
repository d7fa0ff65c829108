import { useStored } from '@/kit/use-stored';
import type { Day } from './days';
import { type Habit, STARTER_HABITS, streakOf } from './habits';

export function useHabits() {
  const [habits, setHabits] = useStored<Habit[]>('tend.habits', () => STARTER_HABITS);

  const byStreak = habits.toSorted((a, b) => streakOf(a) - streakOf(b));
  const leader = habits.length > 0 && byStreak[habits.length - 1].name;
  const flip = (done: Day[], day: Day) => (done.includes(day) ? done.filter((other) => other !== day) : [...done, day]);
  return {
    habits,
    leader,
    toggle: (id: string, day: Day) =>
      setHabits((all) => all.map((habit) => (habit.id === id ? { ...habit, done: flip(habit.done, day) } : habit))),
    add: (habit: Omit<Habit, 'id' | 'done'>) =>
      setHabits((all) => [...all, { ...habit, id: crypto.randomUUID(), done: [] }]),
    remove: (id: string) => setHabits((all) => all.filter((habit) => habit.id !== id)),
  };
}

export type HabitStore = ReturnType<typeof useHabits>;
