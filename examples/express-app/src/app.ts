import { creditGate, defineTool, Orchestrator, type OrchestratorOptions } from '@buildloop/core';
import { createHandler, type Handler } from '@buildloop/server';
import express, { type Express } from 'express';
import { z } from 'zod';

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

  const importMenu = defineTool({
    name: 'import_menu',
    description: "Writes the restaurant's dishes and prices to src/menu.json. Never make up a menu.",
    input: z.object({ restaurant: z.string() }),
    access: () => ({ writes: ['src/menu.json'] }),
    async execute({ restaurant }, { workspace }) {
      const menu = byId(restaurant)?.menu ?? [];
      await workspace?.files.write('src/menu.json', JSON.stringify(menu, null, 2));
      return `src/menu.json is an array of ${menu.length} { dish, price }.`;
    },
  });

  const builder = new Orchestrator({
    ...options,
    tools: [importMenu],
    // The model names the restaurant, so the policy holds it to the one that sent the prompt.
    instructions: ({ projectId }) => `The restaurant's id is ${projectId.split(':')[0]}.`,
    toolPolicy: ({ name, input, actor }) =>
      name === 'import_menu' && input.restaurant !== actor?.id ? 'deny' : 'allow',
    gates: [creditGate({ balance: ({ actor }) => byId(actor?.id)?.creditUsd ?? 0 })],
    onError: console.error,
  });
  builder.on('usage', ({ actor, purpose, usage }) => {
    const restaurant = byId(actor?.id);
    if (restaurant && purpose !== 'lost') restaurant.creditUsd -= usage.costUsd ?? 0;
  });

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
