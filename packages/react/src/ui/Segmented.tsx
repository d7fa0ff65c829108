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
  /** For the labels, such as `bl-unseen`. */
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
      className="bl-segmented"
    >
      {segments.map(({ id, label, icon: Icon, hint }) => (
        <Hint key={id} text={hint}>
          <ToggleButton id={id} className="bl-segment">
            <Icon />
            <span className={labelClassName}>{label}</span>
          </ToggleButton>
        </Hint>
      ))}
    </ToggleButtonGroup>
  );
}
