import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { unescape as decodePath } from 'node:querystring';
import { lookup } from 'mrmime';
import type { Plugin } from 'vite';

/** What `encodeURIComponent` escapes and Vite, which uses `decodeURI`, leaves escaped: # $ & + , : ; = ? @ */
const RESERVED = /%(?:2[346BC]|3[ABDF]|40)/i;

/** Serves a public file whose name has such a character, as `shot #2.png` has. */
export const reservedNames: Plugin = {
  name: 'reserved-names',
  configureServer({ middlewares, config: { publicDir, base } }) {
    middlewares.use(async ({ url = '' }, response, next) => {
      const [path = ''] = url.split('?');
      if (!publicDir || !RESERVED.test(path) || !path.startsWith(base)) return next();
      const file = join(publicDir, decodePath(path.slice(base.length)));
      const bytes = file.startsWith(`${publicDir}/`) && (await readFile(file).catch(() => undefined));
      if (!bytes) return next();
      const type = lookup(extname(file)) ?? 'application/octet-stream';
      response.writeHead(200, { 'content-type': type, 'cache-control': 'no-cache' }).end(bytes);
    });
  },
};
