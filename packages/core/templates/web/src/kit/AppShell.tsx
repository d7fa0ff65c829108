import { type ElementType, type ReactNode, useEffect, useRef } from 'react';
import { NavLink, useLocation, useNavigationType } from 'react-router';
import './AppShell.css';

/** A header or a sidebar, then a padded, centred <main> with the children. On a phone, the links are tabs at the bottom. brand is no link. */
export function AppShell({
  brand,
  links = [],
  actions,
  layout = 'top',
  className = '',
  barClassName = '',
  mainClassName = '',
  children,
}: {
  brand: ReactNode;
  links?: { to: string; label: string; icon?: ElementType }[];
  actions?: ReactNode;
  layout?: 'top' | 'side';
  className?: string;
  barClassName?: string;
  mainClassName?: string;
  children: ReactNode;
}) {
  useTopOfNewPage();
  // The style sheet shows one of the two, so that the order of the focus is the order on the screen.
  const nav = (place: string) =>
    links.length > 0 && (
      <nav aria-label="Main" className={`kit-nav ${place}`}>
        {links.map(({ to, label, icon: Icon }) => {
          const content = (
            <>
              {Icon && <Icon aria-hidden />}
              {label}
            </>
          );
          // The router does not scroll to a part of a page, and would mark each such link as current.
          if (to.includes('#'))
            return (
              <a key={to} href={to}>
                {content}
              </a>
            );
          const hasLinkBelow = links.some((other) => other.to.startsWith(`${to}/`));
          return (
            <NavLink key={to} to={to} end={hasLinkBelow}>
              {content}
            </NavLink>
          );
        })}
      </nav>
    );
  return (
    <div className={`kit-shell ${className}`} data-layout={layout}>
      <header className={`kit-bar ${barClassName}`}>
        <div className="kit-brand">{brand}</div>
        {nav('kit-wide')}
        {actions && <div className="kit-actions">{actions}</div>}
      </header>
      <main className={`kit-main ${mainClassName}`}>{children}</main>
      {nav('kit-narrow')}
    </div>
  );
}

/** The router leaves a new page scrolled as the last one was. Back and Forward are the browser's to restore. */
function useTopOfNewPage() {
  const { pathname } = useLocation();
  const how = useNavigationType();
  const shown = useRef(pathname);
  useEffect(() => {
    if (shown.current !== pathname && how !== 'POP') scrollTo(0, 0);
    shown.current = pathname;
  }, [pathname, how]);
}
