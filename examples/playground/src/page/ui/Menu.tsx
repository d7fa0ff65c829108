import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu as AriaMenu, MenuItem as AriaMenuItem, MenuTrigger, Popover, Text } from 'react-aria-components';

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover offset={6} className="w-68 animate-rise rounded-xl border bg-surface p-1 shadow-float">
        <AriaMenu className="outline-none">{children}</AriaMenu>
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
    <AriaMenuItem
      {...props}
      textValue={label}
      className="grid cursor-pointer grid-cols-[auto_1fr] items-center gap-x-2.5 rounded-lg px-2.5 py-2 -outline-offset-2 data-disabled:opacity-40 data-focused:bg-wash"
    >
      <Icon className="text-muted" />
      <Text slot="label" className="font-medium">
        {label}
      </Text>
      <Text slot="description" className="col-start-2 text-xs text-muted">
        {detail}
      </Text>
    </AriaMenuItem>
  );
}
