import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu as AriaMenu, MenuItem as AriaMenuItem, MenuTrigger, Popover, Text } from 'react-aria-components';
import { useSettings } from '../state/settings.js';

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover offset={6} className="bl-menu" UNSTABLE_portalContainer={useSettings().shared.overlay}>
        <AriaMenu>{children}</AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

interface ItemProps {
  icon: LucideIcon;
  label: string;
  detail: string;
  isDisabled?: boolean;
  onAction(): void;
}

export function MenuItem({ icon: Icon, label, detail, ...props }: ItemProps): ReactNode {
  return (
    <AriaMenuItem {...props} textValue={label} className="bl-menu-item">
      <Icon data-tone="muted" />
      <Text slot="label">{label}</Text>
      <Text slot="description">{detail}</Text>
    </AriaMenuItem>
  );
}
