import { BuildloopError } from '@buildloop/core';
import type { z } from 'zod';
import type { Notice, Request } from '../guest/protocol.js';
import { BrokenLink, GuestLink } from './guest-link.js';
import type { Machine } from './machine.js';

/** Far more than the largest batch needs. A guest that has been frozen must not hold a run for ever. */
const REPLY_TIMEOUT_MS = 120_000;

/** Sends requests into a machine, through a guest that it starts again whenever the last one has gone. */
export class GuestClient {
  private readonly machine: Machine;
  private readonly links = new Set<GuestLink>();
  private closedWith?: BuildloopError;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** For a request that does no harm twice: if the link breaks and the machine is still there, it is sent again. */
  async ask<Result>(request: Request, schema: z.ZodType<Result>): Promise<Result> {
    for (let isLast = false; ; isLast = true) {
      try {
        return await this.send(request, schema);
      } catch (error) {
        if (!(error instanceof BrokenLink)) throw error;
        await this.machine.assertThere();
        if (isLast) throw unanswered(error);
      }
    }
  }

  /** Throws `BrokenLink` if there is no reply. One that is followed with `onNotice` has a deadline only for its first. */
  async send<Result>(
    request: Request,
    schema: z.ZodType<Result>,
    onNotice?: (notice: Notice) => void,
  ): Promise<Result> {
    this.assertOpen();
    const link = [...this.links].find(({ takesMore }) => takesMore) ?? this.newLink();
    const late = (): void => link.close(new BrokenLink(`The sandbox sent nothing for ${REPLY_TIMEOUT_MS / 1000} s.`));
    const deadline = setTimeout(late, REPLY_TIMEOUT_MS);
    try {
      const reply = await link.send(request, (notice) => {
        clearTimeout(deadline);
        onNotice?.(notice);
      });
      const { success, data } = schema.safeParse(reply);
      if (!success) throw new BrokenLink("The sandbox's reply had an unexpected format.");
      return data;
    } finally {
      clearTimeout(deadline);
      if (link !== [...this.links].find(({ takesMore }) => takesMore)) link.closeIfIdle();
    }
  }

  assertOpen(): void {
    if (this.closedWith) throw this.closedWith;
  }

  /** Requests in progress, and all later ones, fail with `error`. */
  close(error: BuildloopError): void {
    this.closedWith = error;
    for (const link of this.links) link.close(error);
  }

  private newLink(): GuestLink {
    const link: GuestLink = new GuestLink(this.machine, () => this.links.delete(link));
    this.links.add(link);
    return link;
  }
}

export function unanswered(cause: BrokenLink): BuildloopError {
  const message = `The sandbox exists, but does not answer. Check that it has Bash, Node 20 or later, and enough resources to start a process. ${cause.message}`;
  return new BuildloopError('sandbox_unavailable', message.trim(), { retryable: true, cause });
}
