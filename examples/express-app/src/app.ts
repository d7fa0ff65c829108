import { creditGate, defineProjectTool, Orchestrator, type OrchestratorOptions } from '@buildloop/core';
import { createHandler, type Handler } from '@buildloop/server';
import express, { type Express } from 'express';
import { z } from 'zod';

/** What a token costs on a model with no known price, which would otherwise be free. */
const UNPRICED_USD_PER_TOKEN = 25 / 1_000_000;

/** A customer of yours. A real host keeps these in its database. */
export interface Restaurant {
  id: string;
  token: string;
  creditUsd: number;
  menu: { dish: string; price: number }[];
}

/** A site builder for restaurants. Each owns the projects whose ids start with its own id and a colon. */
export function createApp(
  restaurants: Restaurant[],
  options: Pick<OrchestratorOptions, 'models' | 'sandbox'>,
): { app: Express; builder: Orchestrator; handler: Handler } {
  const byId = (id?: string) => restaurants.find((restaurant) => restaurant.id === id);
  const byToken = (header?: string | null) => restaurants.find(({ token }) => header === `Bearer ${token}`);

  const importMenu = defineProjectTool({
    name: 'import_menu',
    description: "Writes the restaurant's dishes and prices to src/menu.json. Never make up a menu.",
    input: z.object({}),
    access: () => ({ writes: ['src/menu.json'] }),
    async execute(_input, { workspace, actor }) {
      const menu = byId(actor?.id)?.menu ?? [];
      await workspace.files.write('src/menu.json', JSON.stringify(menu, null, 2));
      return `src/menu.json is an array of ${menu.length} { dish, price }.`;
    },
  });

  // A call can be reported twice. In a database, this is a unique key that is written together with the debit.
  const charged = new Set<string>();
  const credit = creditGate({
    balance: ({ actor }) => byId(actor?.id)?.creditUsd ?? 0,
    charge({ usageId, actor, purpose, usage }) {
      const restaurant = byId(actor?.id);
      if (!restaurant || purpose === 'lost' || charged.has(usageId)) return;
      restaurant.creditUsd -= usage.costUsd ?? (usage.inputTokens + usage.outputTokens) * UNPRICED_USD_PER_TOKEN;
      charged.add(usageId);
    },
  });

  const builder = new Orchestrator({ ...options, tools: [importMenu], gates: [credit], onError: console.error });

  const handler = createHandler(builder, {
    authorize(request, { projectId }) {
      const restaurant = byToken(request.headers.get('authorization'));
      if (!restaurant) return undefined;
      return projectId === undefined || projectId.startsWith(`${restaurant.id}:`) ? { id: restaurant.id } : undefined;
    },
    onError: console.error,
  });

  const app = express().use(handler.listener);
  app.get('/credit', (request, response) => {
    const restaurant = byToken(request.headers.authorization);
    if (restaurant) response.json({ usd: restaurant.creditUsd });
    else response.sendStatus(403);
  });
  return { app, builder, handler };
}
