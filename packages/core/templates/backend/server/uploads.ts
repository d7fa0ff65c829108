import { Hono } from 'hono';
import { sql } from './db';

/** Keeps files in the database, so that they last as long as the rest of the data. */
export const uploads = new Hono().post('/uploads', async (c) => {
  const { file, visibility = 'private' } = await c.req.parseBody();
  if (!(file instanceof File)) return c.json({ message: 'Send a form with a field named file.' }, 400);
  const [{ id }] = await sql`
    insert into uploads (owner_id, name, type, visibility, bytes)
    values (${c.get('user').id}, ${file.name}, ${file.type}, ${visibility}, ${Buffer.from(await file.arrayBuffer())})
    returning id`;
  return c.json({ id, name: file.name, url: `/api/uploads/${id}` }, 201);
});

export const downloads = new Hono().get('/uploads/:id', async (c) => {
  const userId = c.get('user')?.id ?? null;
  const [file] = await sql`
    select name, type, bytes from uploads
    where id = ${c.req.param('id')}
      and (visibility = 'public' or owner_id = ${userId} or (visibility = 'members' and ${userId !== null}))`;
  if (!file) return c.json({ message: 'There is no such file.' }, 404);
  return c.body(file.bytes, 200, {
    'content-type': file.type || 'application/octet-stream',
    'content-disposition': `inline; filename*=UTF-8''${encodeURIComponent(file.name).replaceAll("'", '%27')}`,
    // One user's HTML or SVG must not run as the app, in another's browser.
    'content-security-policy': 'sandbox',
    'x-content-type-options': 'nosniff',
  });
});
