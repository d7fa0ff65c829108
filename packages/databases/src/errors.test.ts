import { expect, it } from 'vitest';
import { unavailable } from './errors.js';

it("words a local database's error once, though it comes back through the driver", () => {
  const sent = unavailable(new Error('another process is using it'), 'Stop it.');
  const received = unavailable(new Error(sent.message));
  expect(received.message).toBe("Cannot use the apps' databases: another process is using it. Stop it.");
});
