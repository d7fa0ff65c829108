// A browser gives a host only six HTTP connections, so components that stand side by side must share their stream.
import { type Client, createClient, type ProjectWatcher } from '@buildloop/core/client';

/** What all the components on one project share. */
export interface WatchedProject {
  store: ProjectWatcher & { project: WatchedProject };
  /** Has `sent`, when the user has sent a message from this page. */
  events: EventTarget;
  /** By path, what the editor keeps of a file that it no longer shows. */
  editors: Map<string, unknown>;
}

const clients = new Map<string, Client>();
const watched = new WeakMap<Client, Map<string, WeakRef<WatchedProject>>>();
const forget = new FinalizationRegistry((remove: () => void) => remove());

export function clientFor({ client, url }: { client?: Client; url?: string }, inherited?: Client): Client {
  if (client) return client;
  if (url === undefined && inherited) return inherited;
  const address = url ?? '/vibe';
  if (!clients.has(address)) clients.set(address, createClient({ url: address }));
  return clients.get(address) as Client;
}

/** It lasts for as long as a component holds it, or its store. */
export function watchProject(client: Client, projectId: string): WatchedProject {
  const projects = watched.get(client) ?? new Map<string, WeakRef<WatchedProject>>();
  const known = projects.get(projectId)?.deref();
  if (known) return known;
  const project = { events: new EventTarget(), editors: new Map() } as WatchedProject;
  project.store = { ...client.watch(projectId), project };
  watched.set(client, projects.set(projectId, new WeakRef(project)));
  forget.register(project, () => projects.get(projectId)?.deref() ?? projects.delete(projectId));
  return project;
}
