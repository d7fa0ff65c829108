import { ActorLimits, type BuildEvent, BuildloopError, type Orchestrator } from '@buildloop/core';
import { z } from 'zod';
import { isAllowed, requireActor } from './access.js';
import type { Command, Context } from './commands/command.js';
import { FIELDS } from './commands/fields.js';
import { fileCommands } from './commands/files.js';
import { gitCommands } from './commands/git.js';
import { existing, projectCommands } from './commands/projects.js';
import { releaseCommands } from './commands/releases.js';
import { runCommands } from './commands/runs.js';
import { parse } from './errors.js';
import { EventStream } from './event-stream.js';
import type { Settings } from './options.js';
import { publicEvent } from './public-events.js';

/** An open stream's right is checked again after this many keep-alives: a minute by default. */
const KEEP_ALIVES_PER_CHECK = 4;

const targetSchema = z.object({ projectId: FIELDS.projectId });

export interface Invocation {
  /** What `authorize` gets. */
  request: Request;
  given: Record<string, unknown>;
  /** Reads the rest of the input, which is done only for a caller who is allowed. Its `content` needs no check. */
  readRest?(): Promise<{ json?: object; content?: Uint8Array }>;
  /** Aborts when the client is gone. */
  signal: AbortSignal;
}

export type Result = { json: unknown } | { bytes: Uint8Array; mediaType: string } | { stream: EventStream };

/** Authorizes, checks and runs commands, for HTTP and the WebSocket alike. */
export class Service {
  readonly builder: Orchestrator;
  readonly settings: Settings;
  readonly commands: Command[];
  private readonly limits: ActorLimits;
  private readonly streams = new Set<EventStream>();
  private isClosed = false;

  constructor(builder: Orchestrator, settings: Settings) {
    this.builder = builder;
    this.settings = settings;
    const { startsPerMinute, runsAtOnce } = settings.limits;
    this.limits = new ActorLimits(builder.projects, { startsPerMinute, runsAtOnce });
    this.commands = [
      ...runCommands(settings.limits),
      ...projectCommands,
      ...fileCommands,
      ...gitCommands,
      ...releaseCommands,
    ];
  }

  assertOpen(): void {
    if (this.isClosed) throw new BuildloopError('closed', 'The handler is closed.');
  }

  async invoke(command: Command, { request, given, readRest, signal }: Invocation): Promise<Result> {
    const { builder, settings, limits } = this;
    const { action, output } = command;
    this.assertOpen();
    const projectId = 'projectId' in command.input.shape ? parse(targetSchema, given).projectId : undefined;
    const actor = await requireActor(settings, request, action, projectId);
    const { json, content } = (await readRest?.()) ?? {};
    const input = content
      ? { ...parse(command.input.omit({ content: true }), given), content }
      : parse(command.input, { ...json, ...given });

    const ending = new AbortController();
    const publish = this.publisherFor(projectId ?? '');
    const allows: Context['allows'] = (...asked) => isAllowed(settings, request, ...asked);
    const context = {
      builder,
      settings,
      limits,
      actor,
      allows,
      publish,
      signal: 'events' in output ? ending.signal : signal,
    };
    const result = await command.run(input as never, context).catch((error: unknown) => {
      ending.abort();
      throw error;
    });
    if ('json' in output) return { json: result };
    if ('bytes' in output) return { bytes: result as Uint8Array, mediaType: output.bytes };

    const stream = new EventStream(result as AsyncIterable<BuildEvent>, {
      publish,
      isAllowed: () => allows(action, projectId ?? ''),
      checkEveryMs: settings.keepAliveMs * KEEP_ALIVES_PER_CHECK,
      signal,
      onError: settings.onError,
      onEnd: () => {
        ending.abort();
        this.streams.delete(stream);
      },
    });
    this.streams.add(stream);
    if (this.isClosed || signal.aborted) stream.end();
    return { stream };
  }

  /** Ends the open streams, whose clients resume on another node. No run is affected. */
  close(): void {
    this.isClosed = true;
    for (const stream of this.streams) stream.end();
  }

  private publisherFor(projectId: string): Context['publish'] {
    const { previews, sites } = this.settings;
    let url: Promise<string | undefined> | undefined;
    const lookUp = async (): Promise<string | undefined> => previews?.urlOf(await existing(this, projectId));
    return (event) =>
      publicEvent(
        event,
        () => {
          if (event.type === 'preview_key_rotated') url = undefined;
          url ??= lookUp();
          return url;
        },
        sites?.urlOf,
      );
  }
}
