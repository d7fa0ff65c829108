import type { ComponentProps, ElementType } from 'react';
import { Link } from 'react-router';
import './Button.css';

/** In a form, give it type="submit". With an icon and no children, give it an aria-label. */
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
      type="button"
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
