export default { serverExternalPackages: ['@buildloop/core', '@buildloop/sandbox-local', '@buildloop/store-sql'] };
