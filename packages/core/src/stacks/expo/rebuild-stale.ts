import { WATCHER_MS } from './load-bundle.js';

/** A project whose files never stop changing must still hear of its errors. */
const MAX_BUILDS = 5;

/**
 * A program for Expo's process. Metro reads a module, compiles it, and only then resolves its imports. If one of them
 * is deleted meanwhile, it shows an error for a project that has none. So a failed build that a change overtook is made again.
 */
export const REBUILD_STALE: string = `
try {
  const { prototype } = require("@expo/metro/metro/DeltaBundler/DeltaCalculator").default;
  const { getDelta } = prototype;
  prototype.getDelta = async function (...args) {
    for (let builds = 1; ; builds++) {
      let onChange;
      const changed = new Promise((wake) => (onChange = () => wake(true)));
      this.on("change", onChange);
      try {
        return await getDelta.apply(this, args);
      } catch (error) {
        // No longer than it must: a request for the bundle would take the change, and an open page would never get it.
        const isStale = await Promise.race([changed, new Promise((wake) => setTimeout(wake, ${WATCHER_MS}))]);
        if (!isStale || builds === ${MAX_BUILDS}) throw error;
      } finally {
        this.off("change", onChange);
      }
    }
  };
} catch {
  // A template on another SDK may keep Metro elsewhere, and runs without this.
}`;
