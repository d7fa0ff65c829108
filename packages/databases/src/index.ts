export { type LocalDatabasesOptions, localDatabases } from './local/local-databases.js';
export { type PostgresDatabasesOptions, postgresDatabases } from './postgres/postgres-databases.js';
