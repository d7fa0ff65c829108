import { sandboxConformance } from '@buildloop/core/testing';
import { describe, it } from 'vitest';
import { providerModule } from '../../../test/support/provider-module.js';
import { useStandIn, withStandIn } from '../test/use-stand-in.js';
import { e2bSandbox } from './index.js';

describe.runIf(withStandIn)('conformance, on the stand-in', () => {
  const standIn = useStandIn();
  // Each case is made again when it runs, since only then does the stand-in have an address.
  const suite = () => {
    const options = { ...standIn.options, privatePreviews: true };
    return sandboxConformance(() => e2bSandbox(options), { providerModule: providerModule('e2b', options) });
  };
  for (const [index, { name }] of suite().entries()) it(name, () => suite()[index]?.run());
});
