export { createHandler, type Handler } from './handler.js';
export type { Action, Authorize, GitRequest, HandlerOptions, Limits } from './options.js';
export { createPreviewProxy, type PreviewProxy, type PreviewProxyOptions } from './preview/preview-proxy.js';
export { createSiteServer, type SiteServer, type SiteServerOptions } from './sites/site-server.js';
