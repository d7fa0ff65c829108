/**
 * A Vite plugin, as source. Tailwind keeps a compiler for each sheet until a file's time changes. So it goes on serving
 * the old rules after a write between Vite's read and its own look at the time, and after a compile that threw.
 * Giving the sheet another id in both cases makes it start afresh.
 */
export const RECOMPILE_SHEETS: string = String.raw`{
  name: "recompile-sheets",
  configureServer({ config }) {
    const hook = config.plugins.find(({ name }) => name === "@tailwindcss/vite:generate:serve")?.transform;
    const generate = hook?.handler;
    if (!generate) return;
    const builds = new Map();
    let count = 0;
    hook.handler = async function (code, id, ...rest) {
      if (!/^[^?]+\.css(\?direct)?$/.test(id)) return generate.call(this, code, id, ...rest);
      if (builds.get(id)?.code !== code) builds.set(id, { code, id: id.split("?")[0] + "?build=" + count++ });
      try {
        return await generate.call(this, code, builds.get(id).id, ...rest);
      } catch (error) {
        builds.delete(id);
        throw error;
      }
    };
  },
}`;
