import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay, type ModalOverlayProps } from 'react-aria-components';
import { useSettings } from '../state/settings.js';
import { IconButton } from './Button.js';

interface Props extends Pick<ModalOverlayProps, 'isOpen' | 'onOpenChange'> {
  title: string;
  isWide?: boolean;
  children: ReactNode;
}

/** Goes inside a `DialogTrigger`, or takes `isOpen`. A button in it with `slot="close"` closes it. */
export function Dialog({ title, isWide, children, ...opening }: Props): ReactNode {
  const { words: w, shared } = useSettings();
  return (
    <ModalOverlay {...opening} isDismissable className="bl-backdrop" UNSTABLE_portalContainer={shared.overlay}>
      <Modal className="bl-modal" data-wide={isWide || undefined}>
        <AriaDialog className="bl-dialog">
          <header>
            <Heading slot="title">{title}</Heading>
            <IconButton slot="close" icon={X} label={w.close} />
          </header>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
