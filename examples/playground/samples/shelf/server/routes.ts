import { Hono } from 'hono';
import { z } from 'zod';
import { type BorrowRequest, KINDS, type Thing } from '../src/lib/types';
import { sql } from './db';
import { sendEmail } from './email';

export const routes = new Hono();
export const publicRoutes = new Hono();

const text = z.string().trim().min(1).max(200);

routes.get('/things', async (c) => {
  const { id } = c.get('user');
  const things = await sql<Thing>`
    select t.id, title, kind, u.name as owner, owner_id is not distinct from ${id} as "isMine",
      exists (select from requests where thing_id = t.id and borrower_id = ${id}) as "isAsked"
    from things t left join users u on u.id = owner_id order by t.id desc`;
  return c.json(things);
});

routes.post('/things', async (c) => {
  const { title, kind } = z.object({ title: text, kind: z.enum(KINDS) }).parse(await c.req.json());
  await sql`insert into things (owner_id, title, kind) values (${c.get('user').id}, ${title}, ${kind})`;
  return c.json({}, 201);
});

routes.delete('/things/:id', async (c) => {
  await sql`delete from things where id = ${c.req.param('id')} and owner_id = ${c.get('user').id}`;
  return c.json({});
});

routes.post('/things/:id/requests', async (c) => {
  const { message } = z.object({ message: text }).parse(await c.req.json());
  const [user, id] = [c.get('user'), c.req.param('id')];
  await sql`insert into requests (thing_id, borrower_id, message) values (${id}, ${user.id}, ${message})`;
  const [thing] = await sql`select title, email from things t join users u on u.id = owner_id where t.id = ${id}`;
  if (thing) await sendEmail({ to: thing.email, subject: `${user.name} asks for your ${thing.title}`, text: message });
  return c.json({}, 201);
});

routes.get('/requests', async (c) => {
  const requests = await sql<BorrowRequest>`
    select r.id, title, u.name as borrower, message
    from requests r join things t on t.id = thing_id join users u on u.id = borrower_id
    where ${c.get('user').id} in (borrower_id, owner_id) order by r.id desc`;
  return c.json(requests);
});
