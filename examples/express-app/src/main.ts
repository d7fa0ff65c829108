import { once } from 'node:events';
import { scriptedModel } from '@buildloop/core/testing';
import { localSandbox } from '@buildloop/sandbox-local';
import { createApp } from './app.js';

const page = `import menu from './menu.json';

export default function App() {
  return <ul>{menu.map(({ dish, price }) => <li key={dish}>{dish}: {price}</li>)}</ul>;
}
`;
const model = scriptedModel([
  { calls: [{ name: 'import_menu' }], usage: { costUsd: 0.25 } },
  { calls: [{ name: 'write_file', input: { path: 'src/App.tsx', content: page } }], usage: { costUsd: 0.25 } },
  { text: 'Your menu is online.', usage: { costUsd: 0.5 } },
]);
const luigi = { id: 'luigi', token: 'dev-token', creditUsd: 1, menu: [{ dish: 'Margherita', price: 9 }] };
const { app, handler } = createApp([luigi], { models: { default: model }, sandbox: localSandbox() });

const port = Number(process.env.PORT ?? 3000);
const server = app.listen(port, '127.0.0.1').on('upgrade', handler.upgrade);
await once(server, 'listening');
console.log(`Listening on http://127.0.0.1:${port}, with a scripted model.`);
