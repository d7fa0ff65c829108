import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.js';
import { takeKeyFromAddress } from './data/access-key.js';
import { queryClient } from './data/queries.js';
import './styles.css';

takeKeyFromAddress();
// Pasting the address into an open tab changes only its fragment.
addEventListener('hashchange', () => takeKeyFromAddress() && location.reload());
// A file that is dropped beside its target would take the page's place.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
