/** A module for another process, whose default export makes a provider from the built package. */
export function providerModule(name: 'local' | 'docker' | 'e2b', options: object): string {
  const built = new URL(`../../packages/sandbox-${name}/dist/index.js`, import.meta.url);
  const source = `import { ${name}Sandbox } from ${JSON.stringify(built)};
    export default () => ${name}Sandbox(${JSON.stringify(options)});`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}
