import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';

const COMMANDS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
];
const LINUX_FOLDERS = ['/usr/bin', '/usr/local/bin', '/snap/bin'];
const LINUX_INSTALLS = ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'];
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];

/**
 * Looks for Chromium, Chrome or Edge on `PATH`, and then in the usual install locations on Linux and macOS.
 *
 * @returns The path of the executable, or `undefined` if none is found.
 *
 * @example
 * ```ts
 * import { browserCheck, findChromium } from '@buildloop/browser-check';
 *
 * const browser = findChromium() ? browserCheck() : undefined;
 * ```
 */
export function findChromium(): string | undefined {
  // A relative entry would run whatever the working folder holds.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return [...commandsIn(folders), ...usualPlaces()].find(isProgram);
}

function commandsIn(folders: string[]): string[] {
  return folders.flatMap((folder) => COMMANDS.map((command) => join(folder, command)));
}

function usualPlaces(): string[] {
  if (process.platform !== 'darwin') return [...commandsIn(LINUX_FOLDERS), ...LINUX_INSTALLS];
  return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
    MAC_APPS.map((app) => join(folder, `${app}.app`, 'Contents', 'MacOS', app)),
  );
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
