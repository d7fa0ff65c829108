export { baseConfig as default } from '../../tsup.base.js';
