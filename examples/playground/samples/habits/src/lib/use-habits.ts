import { useEffect, useState } from 'react';
import type { Day } from './days';
import { type Habit, STARTER_HABITS } from './habits';

const KEY = 'tend.habits';

export function useHabits() {
  const [habits, setHabits] = useState<Habit[]>(
    () => JSON.parse(localStorage.getItem(KEY) ?? 'null') ?? STARTER_HABITS,
  );
  useEffect(() => localStorage.setItem(KEY, JSON.stringify(habits)), [habits]);

  const flip = (done: Day[], day: Day) => (done.includes(day) ? done.filter((other) => other !== day) : [...done, day]);
  return {
    habits,
    toggle: (id: string, day: Day) =>
      setHabits((all) => all.map((habit) => (habit.id === id ? { ...habit, done: flip(habit.done, day) } : habit))),
    add: (habit: Omit<Habit, 'id' | 'done'>) =>
      setHabits((all) => [...all, { ...habit, id: crypto.randomUUID(), done: [] }]),
    remove: (id: string) => setHabits((all) => all.filter((habit) => habit.id !== id)),
  };
}

export type HabitStore = ReturnType<typeof useHabits>;
