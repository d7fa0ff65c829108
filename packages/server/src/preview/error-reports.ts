import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { REPORT_LIMITS } from './paths.js';

export const REPORT_RULE: string =
  `A report must be { messages, page }, with up to ${REPORT_LIMITS.messages} texts of ${REPORT_LIMITS.chars} characters, ` +
  `in ${REPORT_LIMITS.bytes} bytes of JSON.`;
/** A report is small, so one that takes longer than this to arrive is only holding a connection. */
const READ_TIMEOUT_MS = 10_000;

const reportSchema = z
  .object({
    messages: z.array(z.string().max(REPORT_LIMITS.chars)).max(REPORT_LIMITS.messages),
    page: z.string().startsWith('/').max(REPORT_LIMITS.chars).optional(),
  })
  .refine(({ messages, page }) => messages.length > 0 || page);

/** With no messages, it says that the page has loaded clean. */
interface Report {
  messages: string[];
  page?: string;
}

/** A report, or the status to refuse it with. Nothing past the limit is read. */
export async function readReport(request: IncomingMessage): Promise<Report | number> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) return 415;
  if (Number(request.headers['content-length']) > REPORT_LIMITS.bytes) return 413;
  const body = await readBody(request);
  if (typeof body === 'number') return body;
  try {
    return reportSchema.parse(JSON.parse(body.toString()));
  } catch {
    return 400;
  }
}

function readBody(request: IncomingMessage): Promise<Buffer | number> {
  let timer: NodeJS.Timeout;
  return new Promise<Buffer | number>((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    timer = setTimeout(resolve, READ_TIMEOUT_MS, 408).unref();
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > REPORT_LIMITS.bytes) resolve(413);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('close', () => resolve(400));
  }).finally(() => clearTimeout(timer));
}
