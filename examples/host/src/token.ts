// Prints a token for development.
import { mintToken } from './auth.js';
import { readConfig } from './config.js';

const [tenant = '', user = 'developer'] = process.argv.slice(2);
const token = await mintToken(readConfig('JWT_SECRET').JWT_SECRET, tenant, user);
if (!token) {
  console.error('Usage: npm run -s token -- TENANT [USER], where TENANT is lowercase letters, digits and hyphens.');
  process.exit(1);
}
console.log(token);
