import { filesOfApp } from '../../checks/source-files.js';
import type { AppCheckContext } from '../../ports/app-check.js';

/** A private folder, a slot and an intercepting route have no address of their own, and `api` has no pages. */
const APP_PAGE = /^(?:src\/)?app\/((?:(?![_@]|\(\.)[^/]+\/)*)page\.(?:[jt]sx?|mdx)$/;
const PAGE = /^(?:src\/)?pages\/(?!api\/|_|(?:404|500)\.)(.+)\.(?:[jt]sx?|mdx)$/;

/** The routes that Next.js makes of a project's files, with `:name` for a parameter. */
export async function listRoutes(context: AppCheckContext): Promise<string[]> {
  const pages = (await filesOfApp(context)).flatMap((path) => (APP_PAGE.exec(path) ?? PAGE.exec(path))?.slice(1) ?? []);
  return pages.map((page) => {
    const parts = page.split('/').filter((part) => !/^(?:|\(.*\)|index|\[\[.*)$/.test(part));
    return `/${parts.map((part) => (part.startsWith('[') ? `:${part.replace(/\W/g, '')}` : encodeURIComponent(part))).join('/')}`;
  });
}
