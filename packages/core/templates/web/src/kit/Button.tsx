import type { ComponentProps, ElementType } from 'react';
import { Link } from 'react-router';
import './Button.css';

/** With no onClick, it submits its form. With an icon and no children, give it an aria-label. */
export function Button({
  variant = 'primary',
  size,
  icon: Icon,
  className = '',
  children,
  ...rest
}: {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
  size?: 'sm' | 'lg';
  icon?: ElementType;
} & ComponentProps<'button'>) {
  return (
    <button
      type={rest.onClick ? 'button' : 'submit'}
      className={`kit-button ${className}`}
      data-variant={variant}
      data-size={size}
      data-square={children === undefined || undefined}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function LinkButton({
  variant = 'primary',
  size,
  icon: Icon,
  className = '',
  children,
  ...rest
}: { to: string } & Pick<ComponentProps<typeof Button>, 'variant' | 'size' | 'icon'> & ComponentProps<'a'>) {
  return (
    <Link
      // The router does not scroll to a part of a page.
      reloadDocument={rest.to.includes('#')}
      className={`kit-button ${className}`}
      data-variant={variant}
      data-size={size}
      data-square={children === undefined || undefined}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}
