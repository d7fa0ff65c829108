// Counts the CPU of this process and of all that it has started, whatever else the machine is doing.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;
const MARK = 'BENCH_HAS_OWN_PROCESSES';

/** Runs this program again where /proc holds only its own processes, and a shell inherits the time of any orphan. */
export function isolateProcesses() {
  if (process.env[MARK]) return;
  const unshare = '--user --map-current-user --pid --kill-child --mount-proc'.split(' ');
  const program = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync('unshare', [...unshare, 'bash', '-c', '"$@"; exit', 'bash', ...program], {
    stdio: 'inherit',
    env: { ...process.env, [MARK]: '1' },
  });
  if (error) console.error(`This benchmark needs Linux, with unshare: ${error.message}`);
  process.exit(status ?? 1);
}

function kindOf(id, command) {
  if (id === process.pid) return 'this process';
  if (/chrom|edge/.test(command.split('\0')[0])) return 'Chromium';
  return /^\S*node\0/.test(command) ? 'dev server' : 'commands';
}

/** Milliseconds so far, by kind of process. One that has ended counts for its parent, or among the commands. */
function totals() {
  const sums = { 'this process': 0, Chromium: 0, 'dev server': 0, commands: 0 };
  for (const id of readdirSync('/proc').map(Number).filter(Number.isInteger)) {
    try {
      const [stat, command] = ['stat', 'cmdline'].map((name) => readFileSync(`/proc/${id}/${name}`, 'latin1'));
      const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      const [user, system, childrensUser, childrensSystem] = fields.slice(11, 15).map((ticks) => ticks * MS_PER_TICK);
      const kind = kindOf(id, command);
      sums[kind] += user + system;
      sums[kind === 'Chromium' ? kind : 'commands'] += childrensUser + childrensSystem;
    } catch {
      // It has just ended, so its time is moving to its parent.
      return totals();
    }
  }
  return sums;
}

/** What `work` costs, with the tidying up that follows it: `all`, and by kind of process. */
export async function cpuOf(work) {
  const before = totals();
  await work();
  await new Promise((resolve) => setTimeout(resolve, 500));
  const spent = Object.entries(totals()).map(([kind, ms]) => [kind, ms - before[kind]]);
  return { all: spent.reduce((sum, [, ms]) => sum + ms, 0), ...Object.fromEntries(spent) };
}
