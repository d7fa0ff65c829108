// Finds out whether what one user has sent to a backend comes back to anyone who asks for it.
import { randomUUID } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import type { Exposure } from '../../../ports/app-check.js';
import type { Probed } from '../backend/control.js';

/** Far more than a flow's 60 steps make. */
const MOST = { exchanges: 1_000, reads: 100, chars: 1_000_000, values: 50 };
const READ_MS = 5_000;
const ORIGIN = 'http://localhost';
/** A date, a price or a short word may come back by chance. */
const TELLING = /^(?=.*\p{L}{2}).{4,}$/su;
const AUDIENCE = /^(?:private|public|draft|published|hidden|shared|unlisted|members|on)$/i;
const AUTH = '/api/auth/';
const SIGN_UP = `${AUTH}sign-up/email`;

interface User {
  id: string;
  role?: string;
}

interface Sent {
  values: string[];
  flags: string;
  /** The whole body, if it is JSON. */
  json?: object;
}

interface Exchange {
  method: string;
  /** With its query. */
  path: string;
  /** Absent for a stranger. */
  user?: User;
  sent: Sent;
  received: string;
}

/** One request's telling values, which stand for the row that it made. */
interface Row extends Omit<Sent, 'json'> {
  write: string;
  ownerId?: string;
}

/** The requests of one flow. */
export class Exchanges {
  private readonly fetch: (request: Request) => Response | Promise<Response>;
  private readonly all: Exchange[] = [];
  private isRecording = true;

  constructor(fetch: Exchanges['fetch']) {
    this.fetch = fetch;
  }

  readonly record: MiddlewareHandler<{ Variables: { user?: User } }> = async (c, next) => {
    const { method, raw, url } = c.req;
    const sending = sentIn(raw.clone());
    await next();
    if (!this.isRecording || !c.res.ok || this.all.length >= MOST.exchanges) return;
    const { pathname, search } = new URL(url);
    const exchange = { method, path: pathname + search, user: c.get('user'), sent: await sending, received: '' };
    this.all.push(exchange);
    if (isText(c.res)) exchange.received = await textOf(c.res.clone());
  };

  /** Makes the flow's reads again, as a stranger and as a new user of each role that it signed up with. */
  async probe(): Promise<Probed> {
    this.isRecording = false;
    const rows = this.rows();
    const reads = this.all.filter(({ method, path }) => method === 'GET' && !path.startsWith(AUTH));
    const paths = [...new Set(reads.map(({ path }) => path))].slice(0, MOST.reads);
    if (rows.length === 0 || paths.length === 0) return { exposures: [] };

    const signUps = this.all.filter(({ path }) => path.startsWith(SIGN_UP)).map(({ sent }) => sent.json);
    const newcomers = [];
    for (const form of new Map(signUps.map((each) => [(each as User)?.role, each])).values())
      newcomers.push(await this.signUp(form));
    const openRoles = newcomers.map(({ role }) => role);
    const exposures: Exposure[] = [];
    for (const path of paths) {
      const toStranger = await this.read(path, '');
      const toUsers = (await Promise.all(newcomers.map(({ cookie }) => this.read(path, cookie)))).join('\n');
      for (const { write, flags, ownerId, values } of rows) {
        const isPublic = values.some((value) => holds(toStranger, value));
        const given = values.filter((value) => holds(isPublic ? toStranger : toUsers, value));
        const wasSeenInFlow = reads.some(
          ({ path: its, user, received }) =>
            its === path &&
            (!user || (!isPublic && user.id !== ownerId && openRoles.includes(user.role))) &&
            given.some((value) => holds(received, value)),
        );
        const to = isPublic ? 'stranger' : 'new user';
        if (given.length > 0)
          exposures.push({ read: shapeOf('GET', path), write, flags, to, values: given, wasSeenInFlow });
      }
    }
    return { exposures, lacksNewUser: reads.some(({ user }) => user) && !newcomers.some(({ cookie }) => cookie) };
  }

  private rows(): Row[] {
    return this.all.flatMap(({ method, path, user, sent: { values: sent, flags }, received }, index): Row[] => {
      // A name is meant to be seen, and an address is not.
      const isSignUp = path.startsWith(SIGN_UP);
      const account = isSignUp && /"id":"([^"]+)"/.exec(received)?.[1];
      const candidates = isSignUp ? sent.filter((value) => value.includes('@')) : path.startsWith(AUTH) ? [] : sent;
      // What the app had given out before is not this user's.
      const values = candidates.filter(
        (value) => !this.all.slice(0, index).some((before) => holds(before.received, value)),
      );
      return values.length > 0 ? [{ write: shapeOf(method, path), flags, ownerId: account || user?.id, values }] : [];
    });
  }

  /** With a form that the flow sent, which has whatever fields this app asks for. */
  private async signUp(form: object | undefined): Promise<{ cookie: string; role?: string }> {
    const account = { ...form, name: 'Newcomer', email: `${randomUUID()}@example.test` };
    const headers = { 'content-type': 'application/json', origin: ORIGIN };
    const response = await this.fetch(
      new Request(`${ORIGIN}${SIGN_UP}`, { method: 'POST', headers, body: JSON.stringify(account) }),
    );
    const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
    return { cookie: cookies.join('; '), role: /"role":"([^"]+)"/.exec(await response.text())?.[1] };
  }

  private read(path: string, cookie: string): Promise<string> {
    const reading = async (): Promise<string> => {
      const response = await this.fetch(new Request(ORIGIN + path, { headers: { cookie } }));
      return response.ok && isText(response) ? textOf(response) : '';
    };
    return Promise.race([reading(), new Promise<string>((resolve) => setTimeout(resolve, READ_MS, ''))]);
  }
}

/** A stream of events never ends, and plain text may be one too. */
function isText({ headers }: Response): boolean {
  return /json\b|^text\/(?:csv|html)/.test(headers.get('content-type')?.replace('ndjson', '') ?? '');
}

async function textOf(response: Response): Promise<string> {
  return (await response.text().catch(() => '')).slice(0, MOST.chars);
}

async function sentIn(request: Request): Promise<Sent> {
  const fields: [name: string, value: unknown][] = [];
  let json: object | undefined;
  try {
    if (request.headers.get('content-type')?.includes('form')) fields.push(...(await request.formData()));
    else json = JSON.parse(await request.text(), (name, value) => fields.push([name, value]) && value);
  } catch {
    // A body that is neither has no values to follow.
  }
  const texts = fields.flatMap(([, value]) => (typeof value === 'string' && TELLING.test(value) ? value.trim() : []));
  const flags = fields.filter(([, value]) => value === true || (typeof value === 'string' && AUDIENCE.test(value)));
  return {
    json,
    values: [...new Set(texts)].slice(0, MOST.values),
    flags: flags
      .map((pair) => pair.join('='))
      .sort()
      .join(),
  };
}

function holds(text: string, value: string): boolean {
  return text.includes(value) || text.includes(JSON.stringify(value).slice(1, -1));
}

function shapeOf(method: string, path: string): string {
  return `${method} ${path.replace(/\?.*/, '').replace(/\/(?:\d+|[\w-]{20,})(?=\/|$)/g, '/:id')}`;
}
