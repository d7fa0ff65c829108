import { connect } from 'node:net';

/**
 * Keeps one request going on each of some connections, until `next` gives nothing, and counts the answers by status. It
 * uses bare sockets, since Node's own client is slower than the servers under test. Each answer must state its length.
 */
export async function load(port, connections, next) {
  const totals = { statuses: {}, requests: 0, bytes: 0 };
  const lane = () =>
    new Promise((resolve, reject) => {
      const socket = connect({ port, host: '127.0.0.1', noDelay: true });
      let [head, left] = ['', 0];
      function send() {
        const asked = next();
        if (!asked) return resolve(socket.destroy());
        socket.write(`GET ${asked.path} HTTP/1.1\r\nHost: ${asked.slug}.localhost\r\nAccept-Encoding: br\r\n\r\n`);
      }
      socket
        .on('connect', send)
        .on('error', reject)
        .on('end', () => reject(new Error('The server hung up.')));
      socket.on('data', (chunk) => {
        if (left > 0) left -= chunk.length;
        else {
          const before = head.length;
          head += chunk.toString('latin1', 0, 2_048);
          const end = head.indexOf('\r\n\r\n') + 4;
          if (end < 4) return;
          const [status, size] = [head.slice(9, 12), Number(/content-length: (\d+)/i.exec(head.slice(0, end))[1])];
          totals.statuses[status] = (totals.statuses[status] ?? 0) + 1;
          totals.requests++;
          totals.bytes += size;
          [head, left] = ['', size - (before + chunk.length - end)];
        }
        if (left === 0) send();
      });
    });
  await Promise.all(Array.from({ length: connections }, lane));
  return totals;
}
