import { baseConfig } from '../../tsup.base.js';
import { bundledGuest } from './bundled-guest.js';

export default { ...baseConfig, define: bundledGuest() };
