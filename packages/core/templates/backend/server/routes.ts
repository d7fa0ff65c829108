import { Hono } from 'hono';

/** Under /api, for signed-in users only. Anyone else gets 401. */
export const routes = new Hono();

/** Under /api, for anyone at all. */
export const publicRoutes = new Hono();
