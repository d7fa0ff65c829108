import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay, type ModalOverlayProps } from 'react-aria-components';
import { IconButton } from './Button.js';

interface Props extends Pick<ModalOverlayProps, 'isOpen' | 'onOpenChange'> {
  title: string;
  children: ReactNode;
}

/** Goes inside a `DialogTrigger`, or takes `isOpen`. A button in it with `slot="close"` closes it. */
export function Dialog({ title, children, ...opening }: Props): ReactNode {
  return (
    <ModalOverlay
      {...opening}
      isDismissable
      className="fixed inset-0 z-50 grid grid-cols-1 place-items-center overflow-auto bg-black/40 p-4 backdrop-blur-[2px]"
    >
      <Modal className="w-full max-w-lg animate-rise rounded-2xl border bg-surface shadow-float">
        <AriaDialog className="flex flex-col gap-4 p-5 outline-none">
          <div className="flex items-center justify-between">
            <Heading slot="title" className="text-base font-semibold">
              {title}
            </Heading>
            <IconButton slot="close" icon={X} label="Close" className="-m-1.5" />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
