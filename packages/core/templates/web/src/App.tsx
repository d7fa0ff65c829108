import { Sparkles } from 'lucide-react';

export default function App() {
  return (
    <main className="grid min-h-dvh place-content-center justify-items-center gap-4 p-8 text-center">
      <span className="grid size-14 place-items-center rounded-card bg-primary-soft text-primary">
        <Sparkles aria-hidden className="size-6 motion-safe:animate-pulse" />
      </span>
      <h1 className="font-display text-3xl font-medium">Your app will appear here</h1>
      <p className="text-muted">This page updates by itself as the files are written.</p>
    </main>
  );
}
