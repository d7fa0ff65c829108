/** `make`, called once for each object. It is for what never changes, such as a message that each turn sends again. */
export function remembered<From extends object, Made>(make: (from: From) => Made): (from: From) => Made {
  const made = new WeakMap<From, Made>();
  return (from) => made.get(from) ?? (made.set(from, make(from)).get(from) as Made);
}
