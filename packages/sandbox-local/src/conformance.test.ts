import { sandboxConformance } from '@buildloop/core/testing';
import { describe, it } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { providerModule } from '../../../test/support/provider-module.js';
import { isolations } from '../test/fixtures.js';
import { localSandbox } from './index.js';

describe.each(isolations)('conformance, with isolation %s', (isolation) => {
  const casesFor = (root: string) =>
    sandboxConformance(() => localSandbox({ root, isolation }), {
      providerModule: providerModule('local', { root, isolation }),
    });
  for (const [index, { name }] of casesFor('').entries())
    it(name, async () => casesFor(await tempFolder())[index].run());
});
