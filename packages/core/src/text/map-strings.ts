/** A copy of a JSON value with `change` applied to each string in it, and `changeKey` to each key. */
export function mapStrings<T>(value: T, change: (text: string) => string, changeKey = (key: string): string => key): T {
  const visit = (item: unknown): unknown => {
    if (typeof item === 'string') return change(item);
    if (typeof item !== 'object' || item === null) return item;
    if (Array.isArray(item)) return item.map(visit);
    return Object.fromEntries(Object.entries(item).map(([key, child]) => [changeKey(key), visit(child)]));
  };
  return visit(value) as T;
}

/** Unlike `structuredClone`, it shares the strings, which may be whole files. */
export function copyJson<T>(value: T): T {
  return mapStrings(value, (text) => text);
}

const whole = (text: string): string => text.toWellFormed();

/** Half a surrogate pair, in a value or a key, would make providers refuse every later request. A sound value is not copied. */
export function wellFormed<T>(value: T): T {
  return isWellFormed(value) ? value : mapStrings(value, whole, whole);
}

function isWellFormed(value: unknown): boolean {
  if (typeof value === 'string') return value.isWellFormed();
  if (typeof value !== 'object' || value === null) return true;
  for (const key in value) if (!key.isWellFormed() || !isWellFormed(value[key as never])) return false;
  return true;
}
