import {
  type ComponentProps,
  type ReactNode,
  type SyntheticEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { Button } from './Button';
import './Dialog.css';

/** A modal with a heading and a Close button. Its children exist only while it is open. */
export function Dialog({
  open,
  onClose,
  title,
  className = '',
  children,
}: {
  open: boolean;
  onClose: () => void;
  title: string;
  className?: string;
  children: ReactNode;
}) {
  // In the body, it takes no margins or fonts from the list, row or form that it is written in.
  return open && createPortal(<Modal {...{ onClose, title, className, children }} />, document.body);
}

function Modal({ onClose, title, className, children }: Omit<ComponentProps<typeof Dialog>, 'open'>) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // The browser keeps the focus inside, and gives it back at close().
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps events from the card or form that the dialog is written in.
    <div
      onClick={keepInside}
      onSubmit={keepInside}
      onKeyDown={(event) => ['Enter', ' '].includes(event.key) && keepInside(event)}
    >
      <dialog
        ref={ref}
        aria-labelledby={titleId}
        className={`kit-dialog ${className}`}
        onCancel={(event) => {
          if (event.target !== event.currentTarget || !event.cancelable) return;
          event.preventDefault();
          onClose();
        }}
        onClose={({ currentTarget: dialog }) => {
          // The event may be that of a dialog within this one, or StrictMode's.
          if (dialog.open) return;
          // The browser has closed it, as at a second Escape, but only `open` decides.
          dialog.showModal();
          onClose();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        {/* Last, so that the focus starts in the content. */}
        <Button variant="ghost" icon={Cross} aria-label="Close" className="kit-close" onClick={() => onClose()} />
      </dialog>
    </div>
  );
}

const keepInside = (event: SyntheticEvent) => event.stopPropagation();

/** A Button that asks first. `action` labels the yes, and `dismiss` the no. */
export function ConfirmButton({
  question,
  action = 'Delete',
  dismiss = 'Cancel',
  onConfirm,
  ...rest
}: { question: string; action?: string; dismiss?: string; onConfirm: () => void } & ComponentProps<typeof Button>) {
  const [isAsking, setIsAsking] = useState(false);
  const close = () => setIsAsking(false);
  return (
    <>
      <Button
        aria-haspopup="dialog"
        {...rest}
        onClick={(event) => {
          // It may be in a card that is itself a link.
          event.preventDefault();
          event.stopPropagation();
          rest.onClick?.(event);
          setIsAsking(true);
        }}
      />
      <Dialog open={isAsking} onClose={close} title={question}>
        <div className="kit-choices">
          <Button variant="secondary" onClick={close}>
            {dismiss}
          </Button>
          <Button
            variant="danger"
            onClick={() => {
              close();
              onConfirm();
            }}
          >
            {action}
          </Button>
        </div>
      </Dialog>
    </>
  );
}

function Cross() {
  return (
    <svg aria-hidden="true" viewBox="0 0 16 16" stroke="currentColor" strokeWidth="1.75" strokeLinecap="round">
      <path d="M3 3l10 10M13 3 3 13" />
    </svg>
  );
}
