import { sandboxConformance } from '@buildloop/core/testing';
import { describe, it } from 'vitest';
import { dockerOptions, useDocker, withDocker } from '../../../test/support/docker.js';
import { providerModule } from '../../../test/support/provider-module.js';
import { dockerSandbox } from './index.js';

describe.runIf(withDocker)('conformance, on a real engine', () => {
  useDocker();
  const options = { providerModule: providerModule('docker', dockerOptions) };
  for (const { name, run } of sandboxConformance(() => dockerSandbox(dockerOptions), options)) it(name, run);
});
