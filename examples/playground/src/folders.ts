import { fileURLToPath } from 'node:url';

// This file is one level down both as source and when built, so the paths hold for either.
export const SAMPLES_FOLDER: string = fileURLToPath(new URL('../samples', import.meta.url));
export const PAGE_FOLDER: string = fileURLToPath(new URL('../dist/page', import.meta.url));
