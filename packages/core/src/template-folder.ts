/** This file sits one folder below the package's root, as the built files do, so the path holds for both. */
export const TEMPLATE_FOLDER: URL = new URL('../templates/', import.meta.url);
