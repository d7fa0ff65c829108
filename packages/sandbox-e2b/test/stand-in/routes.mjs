import { buffer } from 'node:stream/consumers';

/** Thrown to answer with an error in E2B's form. */
export class Refusal extends Error {
  constructor(status, message, code = status) {
    super(message);
    Object.assign(this, { status, code });
  }
}

function reply(response, status, body) {
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { 'content-type': 'application/json' }).end(body && JSON.stringify(body));
}

export function refuse(response, { status = 500, code = status, message }) {
  reply(response, status, { code, message });
}

/** Serves a request from a table such as `{ 'GET /things/:id': handler }`. A handler gives `[status, body]`, or answers itself. */
export async function route(table, request, response) {
  const { pathname, searchParams: query } = new URL(request.url, 'http://stand-in.invalid');
  const line = `${request.method} ${pathname}`;
  for (const [pattern, handler] of Object.entries(table)) {
    const match = new RegExp(`^${pattern.replace(/:(\w+)/g, '(?<$1>[^/]+)')}$`).exec(line);
    if (!match) continue;
    const bytes = await buffer(request);
    const body = request.headers['content-type'] === 'application/json' && bytes.length > 0 ? JSON.parse(bytes) : {};
    const answer = await handler({ ...match.groups, query, body, bytes, headers: request.headers, response });
    if (answer) reply(response, ...answer);
    return;
  }
  throw new Refusal(501, `The stand-in does not have ${line}`);
}
