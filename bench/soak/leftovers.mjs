// What this process could leave behind. It reads /proc, so it needs Linux.
import { createHook } from 'node:async_hooks';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** Each timer that is set from here on, unreferenced ones too, with the file that set it. */
const timers = new Map();
createHook({
  init(id, type) {
    if (type === 'Timeout')
      timers.set(id, /file:\S+\/packages\/\S+/.exec(new Error().stack.split('\n').slice(0, 9).join('\n'))?.[0]);
  },
  destroy: (id) => timers.delete(id),
}).enable();

function orNothing(read) {
  try {
    return read();
  } catch {
    return '';
  }
}

export const engineTimers = () => [...timers.values()].filter(Boolean);

export const processListeners = () =>
  process.eventNames().flatMap((name) => process.listeners(name).map(() => String(name)));

/** Those that name the folder, or have anything in it mounted or as their own. */
export const processesIn = (folder) =>
  readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && Number(name) !== process.pid)
    .filter((pid) =>
      [
        () => readFileSync(`/proc/${pid}/cmdline`, 'utf8'),
        () => readFileSync(`/proc/${pid}/mountinfo`, 'utf8'),
        () => readlinkSync(`/proc/${pid}/cwd`),
      ].some((read) => orNothing(read).includes(folder)),
    );

/** Its open files and sockets. Pipes and the like are Node's own. */
export const descriptors = () =>
  readdirSync('/proc/self/fd')
    .map((fd) => orNothing(() => readlinkSync(`/proc/self/fd/${fd}`)))
    .filter((target) => /^socket:|^\/(?!dev\/)/.test(target));
