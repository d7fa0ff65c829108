/** What a new user may choose to be. The first is the default. */
export const SIGN_UP_ROLES: string[] = ['member'];

/** If it is set, such as to 'admin', the first account gets this role. With OWNER_EMAIL set, that address's account does. */
export const OWNER_ROLE: string | null = null;
