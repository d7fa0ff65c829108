// Expo exports a package's fonts and images to `assets/node_modules`, and some static hosts skip a folder of that name.
// This moves them to `assets/packages` in the folder that it is given, and points the code there.
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';

const renamed = (path: string): string => path.replace(/(?<=\/)node_modules(?=\/|$)/g, 'packages');

process.chdir(process.argv[1] as string);
for (const path of readdirSync('.', { recursive: true, encoding: 'utf8' })) {
  if (!statSync(path).isFile()) continue;
  if (renamed(path) !== path) {
    cpSync(path, renamed(path));
    rmSync(path);
  } else if (/\.(js|css|html)$/.test(path)) {
    writeFileSync(path, readFileSync(path, 'latin1').replace(/\/assets\/[\w@./-]+/g, renamed), 'latin1');
  }
}
