// Runs in each page behind the proxy. It finds where an element is written, from the tags that the dev server's code keeps.
import type { SourceLocation } from '@buildloop/core/client';

/** The part of React's inner tree that is read here. It has no public way to ask which component made an element. */
interface Fiber {
  stateNode: unknown;
  memoizedProps: object;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  _debugOwner?: Fiber | null;
}

/** Its own location, and then where each component that made it is used. What a library wrote is left out. */
export function sourcesOf(element: Element): SourceLocation[] {
  const tags = (window as { __buildloopSources?: WeakMap<object, SourceLocation> }).__buildloopSources;
  const path = tags ? pathTo(element) : [];
  const found: SourceLocation[] = [];
  let wanted: Fiber | null | undefined = path.at(-1);
  for (const fiber of path.reverse()) {
    if (!wanted || (fiber !== wanted && fiber.alternate !== wanted)) continue;
    const tag = tags?.get(fiber.memoizedProps);
    if (tag) found.push(tag);
    wanted = fiber._debugOwner;
  }
  return found;
}

/** React keeps two copies of its tree, and an element may point to the older, whose lines an edit has moved. So this goes down from the root. */
function pathTo(element: Element): Fiber[] {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  const upward: Fiber[] = [];
  for (let fiber: Fiber | null = key && Reflect.get(element, key); fiber; fiber = fiber.return) upward.push(fiber);
  const root = (upward.pop()?.stateNode as { current?: Fiber } | undefined)?.current;
  const path = root ? [root] : [];
  for (const step of upward.reverse()) {
    let child = path.at(-1)?.child;
    while (child && child !== step && child.alternate !== step) child = child.sibling;
    if (!child) return [];
    path.push(child);
  }
  return path;
}
