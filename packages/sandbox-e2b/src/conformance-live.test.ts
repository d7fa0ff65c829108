import { sandboxConformance } from '@buildloop/core/testing';
import { describe, it } from 'vitest';
import { hasOptional } from '../../../test/support/needs.js';
import { providerModule } from '../../../test/support/provider-module.js';
import { e2bSandbox } from './index.js';

// The only tests that reach E2B. They are billed to the key's team, and the first of them waits for a build.
// The stand-in's own variables hold a key too.
describe.runIf(hasOptional('an E2B account', process.env.E2B_API_KEY && !process.env.BUILDLOOP_E2B_PREVIEW_URL))(
  'conformance, on E2B itself',
  { timeout: 900_000 },
  () => {
    const options = { privatePreviews: true };
    const suite = sandboxConformance(() => e2bSandbox(options), { providerModule: providerModule('e2b', options) });
    for (const { name, run } of suite) it(name, run);
  },
);
