/** The proxy answers everything under this path itself, on each preview's origin. */
export const OWN_PREFIX = '/__buildloop/';
export const SCRIPT_PATH: string = `${OWN_PREFIX}frame.js`;
export const STATUS_PATH: string = `${OWN_PREFIX}status`;
export const ERRORS_PATH: string = `${OWN_PREFIX}errors`;
