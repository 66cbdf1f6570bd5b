import './link/without-eval.ts';
import './ui/theme.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { offerToolsToAgent } from './agent/offer.ts';
import { queries } from './link/cache.ts';
import { App } from './shell/app.tsx';

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
offerToolsToAgent();
