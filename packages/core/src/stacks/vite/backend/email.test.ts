import { expect, it, onTestFinished, vi } from 'vitest';
import { sendEmail } from '../../../../templates/backend/server/email.js';

vi.mock('../../../../templates/backend/server/db.js', () => ({ sql: vi.fn() }));

it("a backend's sendEmail names the sender that an SMTP server needs", async () => {
  vi.stubEnv('SMTP_URL', 'smtp://127.0.0.1:1').stubEnv('EMAIL_FROM', undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(sendEmail({ to: 'ben@example.test', subject: 'Hello', text: '' })).rejects.toThrow('set EMAIL_FROM');
});
