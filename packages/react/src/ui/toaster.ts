export interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run(): void };
}

export interface Toaster {
  show(toast: Toast): void;
  dismiss(toast: Toast): void;
  subscribe(listener: () => void): () => void;
  getSnapshot(): (Toast & { id: number })[];
}

const MAX_SHOWN = 4;

export function toaster(): Toaster {
  const listeners = new Set<() => void>();
  let toasts: ReturnType<Toaster['getSnapshot']> = [];
  let count = 0;
  const set = (next: typeof toasts): void => {
    toasts = next;
    for (const listener of listeners) listener();
  };
  return {
    show: (toast) =>
      set(
        [...toasts.filter(({ text, action }) => action || text !== toast.text), { ...toast, id: count++ }].slice(
          -MAX_SHOWN,
        ),
      ),
    dismiss: (toast) => set(toasts.filter((other) => other !== toast)),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    getSnapshot: () => toasts,
  };
}
