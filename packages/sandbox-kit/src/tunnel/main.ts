// Listens on a sandbox's loopback, and passes each connection to the engine as an HTTP/2 stream over its own input and output.
import { once } from 'node:events';
import { connect } from 'node:http2';
import { createServer } from 'node:net';
import { Duplex, pipeline } from 'node:stream';

const RETRY_MS = 200;

// Models like to run `pkill node`.
process.title = 'buildloop-tunnel';
const link = Duplex.from({ readable: process.stdin, writable: process.stdout });
const session = connect('http://engine', { createConnection: () => link });
for (const event of ['close', 'error']) session.on(event, () => process.exit());
process.stdin.on('end', () => process.exit());

const server = createServer({ noDelay: true }, (socket) => {
  pipeline(socket, session.request({ ':method': 'CONNECT', ':authority': 'engine' }), socket, () => {});
});
const connected = once(session, 'connect');
/** A ping tells the engine that the port is open. */
const tellEngine = (): unknown => connected.then(() => session.ping(() => {}));
const listen = (): unknown => server.listen(Number(process.argv[1]), '127.0.0.1');
// The last engine's tunnel may still have the port, and serves until it ends.
server.on('error', () => setTimeout(listen, RETRY_MS));
server.once('listening', tellEngine).once('error', tellEngine);
listen();
