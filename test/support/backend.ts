export const ADD_BACKEND = { name: 'add_backend', input: {} };

/** Calls an app's API as one visitor, who keeps their cookies. */
export function visitorOf(url: string) {
  let cookie = '';
  async function call(method: string, path: string, body?: unknown, headers = {}) {
    const isForm = body instanceof FormData;
    const response = await fetch(`${url}/api${path}`, {
      method,
      headers: { cookie, origin: url, ...(body && !isForm && { 'content-type': 'application/json' }), ...headers },
      body: isForm ? body : body && JSON.stringify(body),
    });
    const set = response.headers.getSetCookie().map((each) => each.split(';')[0]);
    if (set.length > 0) cookie = set.join('; ');
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }
  const account = (name: string) => ({ name, email: `${name}@example.com`, password: 'correct horse' });
  return {
    call,
    at(another: string) {
      url = another;
    },
    get: async (path: string) => (await call('GET', path)).body,
    signUp: async (name: string, role?: string) =>
      (await call('POST', '/auth/sign-up/email', { ...account(name), role })).body.user,
    signIn: async (name: string) => (await call('POST', '/auth/sign-in/email', account(name))).body.user,
  };
}
