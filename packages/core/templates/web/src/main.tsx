import '@fontsource-variable/fraunces/index.css';
import '@fontsource-variable/inter/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import App from './App';
import './theme.css';

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    {/* With transitions, a page that deletes its item and leaves would first draw itself without the item. */}
    <BrowserRouter useTransitions={false}>
      <App />
    </BrowserRouter>
  </StrictMode>,
);
