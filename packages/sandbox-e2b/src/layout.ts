/** E2B's own unprivileged user, which every one of its templates has. */
export const USER = 'user';
export const HOME = '/home/user';
export const APP = '/home/user/app';
/** In a built E2B template, it holds the id of the project template that is installed there. */
export const STAMP = '/home/user/.buildloop-template';
export const PREVIEW_PORT = 8080;
