import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { Hint } from './Button.js';

export interface Segment<Id> {
  id: Id;
  label: string;
  icon: LucideIcon;
  hint: string;
}

interface Props<Id> {
  label: string;
  segments: Segment<Id>[];
  value: Id;
  onChange(value: NoInfer<Id>): void;
  /** For the labels, such as `sr-only`. */
  labelClassName?: string;
}

/** A choice of one among a few. */
export function Segmented<Id extends string>({
  label,
  segments,
  value,
  onChange,
  labelClassName,
}: Props<Id>): ReactNode {
  return (
    <ToggleButtonGroup
      aria-label={label}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([id]) => onChange(id as Id)}
      className="flex shrink-0 rounded-lg bg-wash p-0.5"
    >
      {segments.map(({ id, label, icon: Icon, hint }) => (
        <Hint key={id} text={hint}>
          <ToggleButton
            id={id}
            className="flex h-7 items-center gap-1.5 rounded-md px-2 text-[13px] font-medium text-muted hover:text-ink aria-checked:bg-raised aria-checked:text-ink aria-checked:shadow-card"
          >
            <Icon className="size-3.5" />
            <span className={labelClassName}>{label}</span>
          </ToggleButton>
        </Hint>
      ))}
    </ToggleButtonGroup>
  );
}
