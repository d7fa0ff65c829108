import clsx from 'clsx';
import { type CSSProperties, type ReactNode, use, useSyncExternalStore } from 'react';
import { type BuilderOptions, type Settings, SettingsContext, useNewSettings } from './state/settings.js';
import { Toasts } from './ui/Toasts.js';
import { useDoubleClickGuard } from './ui/use-double-click-guard.js';

/** The props that `Builder`, `Chat`, `Composer`, `Preview`, `Files` and `History` all accept. */
export interface PartProps extends BuilderOptions {
  /** A class name to add to the component's outer element. */
  className?: string;
  /** Inline styles for the component's outer element. */
  style?: CSSProperties;
}

/**
 * Passes its props to all Buildloop components and hooks inside it. The components also share their `place`, their
 * request cache and their notifications.
 *
 * @example
 * ```tsx
 * import { BuilderProvider, Chat, Composer } from '@buildloop/react';
 *
 * export const Sidebar = () => (
 *   <BuilderProvider url="/vibe" projectId="habits">
 *     <Chat />
 *     <Composer />
 *   </BuilderProvider>
 * );
 * ```
 */
export function BuilderProvider({ children, ...options }: BuilderOptions & { children: ReactNode }): ReactNode {
  const settings = useNewSettings(options);
  const isOutermost = !use(SettingsContext);
  return (
    <SettingsContext value={settings}>
      {children}
      {isOutermost && <Overlay settings={settings} />}
    </SettingsContext>
  );
}

const never = (): (() => void) => () => {};

/** The outer element of each exported component. On a server it is empty, since all that it shows comes from the browser. */
export function Root({
  part,
  className,
  style,
  children,
  ...options
}: PartProps & { part: string; children: ReactNode }): ReactNode {
  const settings = useNewSettings(options, part === 'builder');
  const isOutermost = !use(SettingsContext);
  const isInBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  const guard = useDoubleClickGuard();
  return (
    <SettingsContext value={settings}>
      <div {...guard} className={clsx('bl-root', className)} data-part={part} data-theme={settings.theme} style={style}>
        {isInBrowser && (
          <div key={settings.projectId} className="bl-part">
            {children}
          </div>
        )}
        {isOutermost && <Overlay settings={settings} />}
      </div>
    </SettingsContext>
  );
}

/** Dialogs and menus open in here, and not in the body, so that they get the same variables. */
function Overlay({ settings: { theme, shared } }: { settings: Settings }): ReactNode {
  return (
    <div ref={shared.setOverlay} className="bl-root" data-part="overlay" data-theme={theme}>
      <Toasts />
    </div>
  );
}
