import clsx from 'clsx';
import type { ReactNode } from 'react';

/** The same elements either way, so that switching does not reload the app. A screen that is a phone's needs no frame. */
export function DeviceFrame({ isPhone, children }: { isPhone: boolean; children: ReactNode }): ReactNode {
  return (
    <div
      className={clsx('flex min-h-0 flex-1 items-center justify-center', isPhone && 'sm:dotted sm:bg-canvas sm:p-5')}
    >
      <div
        className={clsx(
          'flex size-full flex-col overflow-hidden',
          isPhone &&
            'sm:max-h-213 sm:w-99 sm:rounded-[3.25rem] sm:border-10 sm:border-[#151413] sm:bg-[#151413] sm:shadow-float sm:ring-2 sm:ring-[#55524d]',
        )}
      >
        <div aria-hidden className={clsx('hidden h-6 shrink-0 justify-center gap-2 pt-1', isPhone && 'sm:flex')}>
          <span className="mt-0.5 h-1.5 w-14 rounded-full bg-white/15" />
          <span className="size-2.5 rounded-full bg-white/15" />
        </div>
        <div className={clsx('min-h-0 flex-1 overflow-hidden', isPhone && 'sm:rounded-t-3xl')}>{children}</div>
      </div>
    </div>
  );
}
