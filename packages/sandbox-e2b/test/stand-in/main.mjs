// Runs the stand-in until it is interrupted, and prints the variables that point `e2bSandbox()` at it.
import { startStandIn } from './stand-in.mjs';

const { options, close } = await startStandIn();
const variables = {
  E2B_API_KEY: options.apiKey,
  E2B_DOMAIN: options.domain,
  E2B_API_URL: options.apiUrl,
  E2B_SANDBOX_URL: options.sandboxUrl,
  BUILDLOOP_E2B_PREVIEW_URL: options.previewUrl,
};
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => close().finally(() => process.exit()));
console.log(
  Object.entries(variables)
    .map(([name, value]) => `export ${name}='${value}'`)
    .join('\n'),
);
console.error('The stand-in for E2B is running. Ctrl+C ends it and its sandboxes.');
