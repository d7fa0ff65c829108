import { BuildloopError } from '@buildloop/core';

/** For a failed import of a driver, which is an optional peer of the package `buildloop`. */
export function notInstalled(driver: string): (cause: unknown) => never {
  return (cause) => {
    const message = `Cannot load the database's driver. Run \`npm install ${driver}\`.`;
    throw new BuildloopError('store_unavailable', message, { cause });
  };
}
