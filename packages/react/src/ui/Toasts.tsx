import { CircleAlert, X } from 'lucide-react';
import { type ReactNode, useEffect, useState, useSyncExternalStore } from 'react';
import { useSettings } from '../state/settings.js';
import { Button, IconButton } from './Button.js';
import type { Toast } from './toaster.js';
import { useDoubleClickGuard } from './use-double-click-guard.js';

/** One with a button waits for someone who has to reach it by keyboard. */
const SHOWN_MS = { plain: 6_000, withAction: 20_000 };

export function Toasts(): ReactNode {
  const { toaster } = useSettings().shared;
  const toasts = useSyncExternalStore(toaster.subscribe, toaster.getSnapshot, toaster.getSnapshot);
  return (
    // React Aria leaves its top layer within reach while a dialog is open.
    <div {...useDoubleClickGuard()} aria-live="polite" data-react-aria-top-layer className="bl-toasts">
      {toasts.map((toast) => (
        <ToastCard key={toast.id} toast={toast} />
      ))}
    </div>
  );
}

function ToastCard({ toast }: { toast: Toast }): ReactNode {
  const {
    words: w,
    shared: { toaster },
  } = useSettings();
  const { text, isError, action } = toast;
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    if (isHeld) return undefined;
    const timer = setTimeout(() => toaster.dismiss(toast), toast.action ? SHOWN_MS.withAction : SHOWN_MS.plain);
    return () => clearTimeout(timer);
  }, [isHeld, toast, toaster]);
  const [hold, release] = [() => setHeld(true), () => setHeld(false)];
  return (
    <section
      aria-label={w.notice}
      className="bl-toast"
      onPointerEnter={hold}
      onPointerLeave={release}
      onFocus={hold}
      onBlur={release}
    >
      {isError && <CircleAlert data-tone="bad" />}
      <p className="bl-grow">{text}</p>
      {action && (
        <Button
          onPress={() => {
            toaster.dismiss(toast);
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label={w.dismissNotice} onPress={() => toaster.dismiss(toast)} />
    </section>
  );
}
