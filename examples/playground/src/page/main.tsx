import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App, Locked, NotRunning } from './App.js';
import { fetchSetup, takeKeyFromAddress } from './client.js';
import '@buildloop/react/styles.css';
import '@fontsource-variable/geist/index.css';
import '@fontsource-variable/geist-mono/index.css';
import './styles.css';

takeKeyFromAddress();
// Pasting the address into an open tab changes only its fragment.
addEventListener('hashchange', () => takeKeyFromAddress() && location.reload());
// A file that is dropped beside its target would take the page's place.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

const reply = await fetchSetup();
const page = reply?.ok ? <App setup={await reply.json()} /> : reply?.status === 403 ? <Locked /> : <NotRunning />;
createRoot(document.getElementById('root') as HTMLElement).render(<StrictMode>{page}</StrictMode>);
