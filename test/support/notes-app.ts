// An app with accounts, private notes and a shared board.
export const ROUTES = `import { Hono } from 'hono';
import { requireRole } from './auth';
import { sql, transaction } from './db';
import { sendEmail } from './email';

export const routes = new Hono();
export const publicRoutes = new Hono();

routes.get('/notes', async (c) => c.json(await sql\`select text from notes where owner_id = \${c.get('user').id}\`));
routes.get('/board', async (c) => c.json(await sql\`select text from notes where is_shared\`));
routes.get('/all', requireRole('admin'), async (c) => c.json(await sql\`select text from notes\`));
routes.post('/notes', async (c) => {
  const { text, isShared = false } = await c.req.json();
  await transaction(async () => {
    await sendEmail({ to: c.get('user').email, subject: 'Noted', text });
    await sql\`insert into notes values (\${c.get('user').id}, \${text}, \${isShared})\`;
  });
  return c.json({});
});
publicRoutes.get('/ping', async (c) => c.json((await fetch(\`http://localhost:\${process.env.PORT}/api/pong\`)).status));
publicRoutes.get('/pong', async (c) => c.json((await sendEmail({ to: 'a@example.test', subject: 'Pong', text: '' })) ?? {}));
publicRoutes.get('/swallow', async (c) => c.json(await transaction(() => sql\`select nothing\`.catch(() => 'Saved'))));
publicRoutes.get('/hello', (c) => c.json(['server-only-words', Boolean(process.env.WEATHER_KEY)]));
`;
export const APP = `import { api, useAction, useApi } from '@/backend/api';
import { SignInForm } from '@/backend/SignInForm';
import { useSession } from '@/backend/session';

export default function App() {
  const { user } = useSession();
  const mine = useApi<{ text: string }[]>(user && '/notes');
  const board = useApi<{ text: string }[]>(user && '/board');
  const save = useAction((form: FormData) => api.post('/notes', { text: form.get('text'), isShared: form.has('shared') }));
  if (!user) return <SignInForm />;
  return (
    <form action={save.run}>
      <input name="text" aria-label="Note" required />
      <label><input name="shared" type="checkbox" /> Shared</label>
      <button>Save</button>
      <p>{save.error} {[...(mine.data ?? []), ...(board.data ?? [])].map(({ text }) => text).join(', ')}</p>
    </form>
  );
}
`;
export const FILES = {
  'server/migrations/001_notes.sql':
    'create table notes (owner_id text not null references users, text text not null unique, is_shared boolean not null);',
  'server/roles.ts':
    "export const SIGN_UP_ROLES = ['member', 'guest'];\nexport const OWNER_ROLE: string | null = 'admin';\n",
  'server/routes.ts': ROUTES,
  'src/App.tsx': APP,
};

export const step = (action, target, value?) => ({ action, target, value });
export const signUp = (name) => [
  step('as', undefined, name),
  step('click', 'Create an account'),
  ...Object.entries({ Name: name, Email: `${name}@example.test`, Password: 'correct horse' }).map((pair) =>
    step('fill', ...pair),
  ),
  step('click', 'Sign up'),
];
const note = (text) => [step('fill', 'Note', text), step('click', 'Save'), step('expect', text)];
export const FLOWS = {
  private: [
    ...signUp('ana'),
    ...note('Door code 4711'),
    step('goto', undefined, '/__outbox'),
    step('expect', 'Door code 4711'),
  ],
  shared: [
    ...signUp('ana'),
    step('click', 'Shared'),
    ...note('Street party'),
    ...signUp('ben'),
    step('expect', 'Street party'),
  ],
};
