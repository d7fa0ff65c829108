// The little of PostgreSQL's protocol that it takes to let a client in, and to tell where its requests end.
import type { Socket } from 'node:net';

const PROTOCOL_3 = 3;
const HEADER_BYTES = 5;

function message(type: string, ...parts: (string | number)[]): Buffer {
  const int32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer).swap32();
  const body = Buffer.concat(parts.map((part) => (typeof part === 'number' ? int32(part) : Buffer.from(part))));
  return Buffer.concat([Buffer.from(type), int32(body.length + 4), body]);
}

export const query = (sql: string): Buffer => message('Q', `${sql}\0`);

/** An error that ends the connection. */
export class Refusal extends Error {
  /** A SQLSTATE. */
  readonly code: string;

  constructor(code: string, words: string) {
    super(words);
    this.code = code;
  }

  toBytes(): Buffer {
    return message('E', `SFATAL\0C${this.code}\0M${this.message}\0\0`);
  }
}

export const ASK_FOR_PASSWORD: Buffer = message('R', 3);

export const WELCOME: Buffer = Buffer.concat([
  message('R', 0),
  ...Object.entries({
    server_version: '18',
    client_encoding: 'UTF8',
    DateStyle: 'ISO, MDY',
    integer_datetimes: 'on',
    standard_conforming_strings: 'on',
  }).map(([name, value]) => message('S', `${name}\0${value}\0`)),
  message('Z', 'I'),
]);

/** Whether a reply ends by saying that the session is ready, and in no transaction. */
export function endsIdle(reply: Buffer): boolean {
  return reply.subarray(-HEADER_BYTES - 1).equals(message('Z', 'I'));
}

/** Reads a client's messages. Each method rejects once the client has gone. */
export class WireReader {
  private readonly socket: Socket;
  private readonly chunks: AsyncIterator<Buffer>;
  private unread: Buffer = Buffer.alloc(0);

  constructor(socket: Socket) {
    this.socket = socket;
    this.chunks = socket.iterator({ destroyOnReturn: false });
  }

  /** The parameters of its first message. A request for encryption, which may come before, is declined. */
  async startup(maxBytes: number): Promise<Map<string, string>> {
    while (true) {
      const body = await this.bytes(bodyLength(await this.bytes(4), maxBytes));
      if (body.readUInt16BE() === PROTOCOL_3) {
        const pairs = body.toString('utf8', 4).matchAll(/([^\0]+)\0([^\0]*)\0/g);
        return new Map([...pairs].map(([, name = '', value = '']) => [name, value]));
      }
      this.socket.write('N');
    }
  }

  async message(maxBytes: number): Promise<{ type: string; header: Buffer; body: Buffer }> {
    const header = await this.bytes(HEADER_BYTES);
    const body = await this.bytes(bodyLength(header.subarray(1), maxBytes));
    return { type: header.toString('latin1', 0, 1), header, body };
  }

  /** All its messages as far as one that asks for an answer: a query, a sync or a flush. Nothing, if it says goodbye. */
  async request(maxBytes: number): Promise<Buffer | undefined> {
    const parts: Buffer[] = [];
    for (let room = maxBytes; ; ) {
      const { type, header, body } = await this.message(room);
      if (type === 'X') return undefined;
      parts.push(header, body);
      room -= header.length + body.length;
      if ('QSH'.includes(type)) return Buffer.concat(parts);
    }
  }

  private async bytes(count: number): Promise<Buffer> {
    const parts = [this.unread];
    for (let length = this.unread.length; length < count; ) {
      const { value, done } = await this.chunks.next();
      if (done) throw new Error('The client has gone.');
      parts.push(value);
      length += value.length;
    }
    const all = parts.length > 1 ? Buffer.concat(parts) : this.unread;
    this.unread = all.subarray(count);
    return all.subarray(0, count);
  }
}

function bodyLength(field: Buffer, maxBytes: number): number {
  const length = field.readInt32BE() - 4;
  if (length < 0 || length > maxBytes) throw new Refusal('54000', 'The message is too large.');
  return length;
}
