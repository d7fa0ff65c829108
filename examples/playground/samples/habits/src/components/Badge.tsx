import { colourOf, KINDS, type Kind } from '@/lib/habits';

export function Badge({ kind }: { kind: Kind }) {
  const Icon = KINDS[kind].icon;
  return (
    <span
      className="grid size-11 shrink-0 place-items-center rounded-control bg-current/12"
      style={{ color: colourOf(kind) }}
    >
      <Icon aria-hidden className="size-5" />
    </span>
  );
}
