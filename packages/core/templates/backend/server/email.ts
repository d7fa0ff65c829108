import { sql } from './db';

/** Sends through SMTP_URL, from EMAIL_FROM. With no SMTP_URL, the message goes to the table `outbox`. */
export async function sendEmail({ to, subject, text }: { to: string; subject: string; text: string }): Promise<void> {
  const { SMTP_URL, EMAIL_FROM: from } = process.env;
  if (!SMTP_URL)
    return void (await sql`insert into outbox (recipient, subject, body) values (${to}, ${subject}, ${text})`);
  if (!from) throw new Error('SMTP_URL is set, so also set EMAIL_FROM to the address that email is sent from.');
  const { createTransport } = await import('nodemailer');
  await createTransport(SMTP_URL).sendMail({ from, to, subject, text });
}
