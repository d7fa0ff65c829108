export { postgresStore } from './postgres.js';
export { sqliteStore } from './sqlite.js';
