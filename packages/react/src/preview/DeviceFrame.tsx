import type { ReactNode } from 'react';
import { useSize } from '../ui/use-size.js';

/** With its bezel. The screen inside is 376 by 808. */
const PHONE = { width: 396, height: 852 };
const MARGIN = 16;
/** A pane this narrow is a phone already. */
const MIN_FRAMED_WIDTH = 480;

/** The same elements either way, so that switching does not reload the app. A phone that does not fit is scaled down. */
export function DeviceFrame({ isPhone, children }: { isPhone: boolean; children: ReactNode }): ReactNode {
  const [size, ref] = useSize();
  const isFramed = isPhone && size !== undefined && size.width >= MIN_FRAMED_WIDTH;
  const phone = isFramed
    ? { ...PHONE, '--_scale': Math.max(0.1, Math.min(1, (size.height - 2 * MARGIN) / PHONE.height)) }
    : undefined;
  return (
    <div ref={ref} className={isFramed ? 'bl-device-area bl-dotted' : 'bl-device-area'}>
      <div className={isFramed ? 'bl-device bl-phone' : 'bl-device'} style={phone}>
        <div className="bl-screen">{children}</div>
      </div>
    </div>
  );
}
