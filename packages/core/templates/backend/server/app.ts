import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { auth, type User } from './auth';
import { onOneConnection } from './db';
import { publicRoutes, routes } from './routes';
import { downloads, uploads } from './uploads';

const MAX_BODY_BYTES = 10_000_000;
/** By the start of PostgreSQL's code, what the database says of a request that is wrong. */
const REFUSALS: [RegExp, 400 | 409, string][] = [
  [/^23(505|P01)/, 409, 'That is already taken.'],
  [/^23503/, 409, 'That depends on something that is missing, or is still in use.'],
  [/^(22P02|2200[1378]|23514)/, 400, 'A value is not valid.'],
];

export const app = new Hono().basePath('/api');

app.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: (c) => c.json({ message: 'That is over 10 MB.' }, 413) }));
app.all('/auth/*', async (c) => {
  // The body is read first, so that a slow client holds no connection. Hooks then run in Better Auth's own transaction.
  const request = new Request(c.req.url, {
    method: c.req.method,
    headers: c.req.raw.headers,
    body: c.req.raw.body && (await c.req.blob()),
  });
  return onOneConnection(() => auth.handler(request));
});
app.use(async (c, next) => {
  // A page on another site must not act in the user's name.
  const isForeign = c.req.method !== 'GET' && (c.req.header('sec-fetch-site') ?? 'same-origin') !== 'same-origin';
  const session = isForeign ? null : await auth.api.getSession({ headers: c.req.raw.headers });
  if (session) c.set('user', session.user as User);
  await next();
  if (!c.res.headers.has('cache-control')) c.header('cache-control', 'no-store');
});
app.route('/', downloads).route('/', publicRoutes);

app.use(async (c, next) => (c.get('user') ? next() : c.json({ message: 'Sign in first.' }, 401)));
app.route('/', uploads).route('/', routes);
app.all('*', (c) => c.json({ message: `There is no route ${c.req.method} ${c.req.path}.` }, 404));

app.onError((error: Error & { code?: string; issues?: { path: string[]; message: string }[] }, c) => {
  if (error instanceof HTTPException) return c.json({ message: error.message }, error.status);
  if (error.issues)
    return c.json({ message: error.issues.map(({ path, message }) => [...path, message].join(': ')).join(' ') }, 400);
  const refusal = REFUSALS.find(([codes]) => codes.test(error.code ?? ''));
  if (refusal) return c.json({ message: refusal[2] }, refusal[1]);
  console.error(`${c.req.method} ${c.req.path} failed:`, error.stack);
  return c.json({ message: 'Something went wrong on the server.' }, 500);
});
