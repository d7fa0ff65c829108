/**
 * Describes one command that a client can send to a server. The HTTP routes, the OpenAPI document and the client's
 * methods are generated from these definitions.
 */
export interface CommandDefinition {
  /**
   * The HTTP method and path. Fields that are not in the path go in the JSON body of a POST request, and in the query
   * string of any other request.
   */
  route: `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;
  /** The fields that the client's method takes as positional arguments. */
  args?: readonly string[];
  /**
   * The fields that the client's method takes in an options object, after the positional arguments. A name that ends in
   * `?` is optional.
   */
  options?: readonly string[];
  /**
   * Set if the options object may have extra fields, so that you can spread a view's message, approval or question into
   * it.
   */
  takesMore?: true;
  /**
   * Set if the request body may be as large as an upload. With `bytes`, the body is the raw value of the `content`
   * field.
   */
  upload?: 'json' | 'bytes';
  /**
   * The kind of response. If this field is absent, the response is a JSON object. With `field`, the client's method
   * returns only that field of the object. With `bytes`, the response is binary, with that media type.
   */
  result?: 'nothing' | 'events' | { field: string } | { bytes: string };
}

/**
 * The definitions of all commands, keyed by the name of the client's method. The same name identifies the command on
 * the WebSocket, and is the `action` that `authorize` receives.
 */
export const COMMANDS = {
  send: {
    route: 'POST /send',
    options: ['projectId', 'prompt', 'images?', 'selection?', 'idempotencyKey?', 'mode?', 'type?', 'model?', 'queue?'],
    upload: 'json',
  },
  steer: {
    route: 'POST /steer',
    options: ['projectId', 'prompt', 'images?', 'selection?', 'idempotencyKey?'],
    upload: 'json',
  },
  cancelMessage: {
    route: 'POST /cancel-message',
    options: ['projectId', 'messageId'],
    takesMore: true,
    result: { field: 'cancelled' },
  },
  resumeQueue: { route: 'POST /resume-queue/:projectId', args: ['projectId'], result: { field: 'resumed' } },
  approvePlan: { route: 'POST /approve-plan', options: ['projectId', 'planId', 'model?', 'idempotencyKey?'] },
  decide: {
    route: 'POST /decide',
    options: ['projectId', 'approvalId', 'decision', 'reason?'],
    takesMore: true,
    result: 'nothing',
  },
  events: { route: 'GET /events/:projectId', args: ['projectId'], options: ['after?', 'lastRun?'], result: 'events' },
  answer: { route: 'POST /answer', options: ['projectId', 'questionId', 'answer'], takesMore: true, result: 'nothing' },
  abort: { route: 'POST /abort/:projectId', args: ['projectId'], result: { field: 'aborted' } },

  'projects.list': { route: 'GET /projects', options: ['after?', 'prefix?', 'order?', 'search?', 'limit?'] },
  'projects.get': { route: 'GET /projects/:projectId', args: ['projectId'] },
  'projects.create': {
    route: 'POST /projects/:projectId',
    options: ['projectId', 'type?', 'files?', 'zip?', 'git?', 'app?', 'title?', 'metadata?'],
    upload: 'json',
  },
  'projects.update': {
    route: 'POST /projects/:projectId/update',
    args: ['projectId'],
    options: ['title?', 'metadata?'],
  },
  'projects.thumbnail': {
    route: 'GET /projects/:projectId/thumbnail',
    args: ['projectId'],
    result: { field: 'thumbnail' },
  },
  'projects.fork': {
    route: 'POST /projects/:projectId/fork',
    args: ['projectId'],
    options: ['to', 'checkpointId?', 'includeEnv?'],
  },
  'projects.delete': { route: 'DELETE /projects/:projectId', args: ['projectId'], result: 'nothing' },
  'projects.history': {
    route: 'GET /projects/:projectId/history',
    args: ['projectId'],
    options: ['after?', 'limit?', 'types?'],
  },
  'projects.recap': { route: 'GET /projects/:projectId/recap', args: ['projectId'] },
  'projects.openPreview': { route: 'POST /projects/:projectId/preview', args: ['projectId'] },
  'projects.rotatePreviewKey': { route: 'POST /projects/:projectId/rotate-preview-key', args: ['projectId'] },
  'projects.exportZip': {
    route: 'GET /projects/:projectId/export',
    args: ['projectId'],
    options: ['checkpointId?', 'includeEnv?'],
    result: { bytes: 'application/zip' },
  },
  'projects.check': { route: 'POST /projects/:projectId/check', args: ['projectId'] },
  'projects.build': {
    route: 'POST /projects/:projectId/build',
    args: ['projectId'],
    result: { bytes: 'application/zip' },
  },
  'projects.data.query': {
    route: 'POST /projects/:projectId/data/query',
    args: ['projectId', 'sql'],
    options: ['env?'],
  },
  'projects.data.export': {
    route: 'GET /projects/:projectId/data/export',
    args: ['projectId'],
    options: ['env?'],
    result: { bytes: 'application/sql' },
  },

  'files.list': {
    route: 'GET /projects/:projectId/files',
    args: ['projectId'],
    options: ['checkpointId?'],
    result: { field: 'files' },
  },
  'files.read': {
    route: 'GET /projects/:projectId/file',
    args: ['projectId', 'path'],
    options: ['checkpointId?'],
    // Never its own type: a generated page must not run on the host's origin.
    result: { bytes: 'application/octet-stream' },
  },
  'files.write': { route: 'PUT /projects/:projectId/file', args: ['projectId', 'path', 'content'], upload: 'bytes' },
  'files.delete': { route: 'DELETE /projects/:projectId/file', args: ['projectId', 'path'] },
  'files.apply': {
    route: 'POST /projects/:projectId/files',
    args: ['projectId', 'changes'],
    options: ['base?'],
    upload: 'json',
  },
  'files.restore': {
    route: 'POST /projects/:projectId/restore-files',
    args: ['projectId', 'paths'],
    options: ['checkpointId'],
  },
  'files.editText': {
    route: 'POST /projects/:projectId/edit-text',
    args: ['projectId'],
    options: ['selection', 'from', 'to', 'base?'],
  },

  'git.push': {
    route: 'POST /projects/:projectId/git/push',
    args: ['projectId'],
    options: ['url', 'branch?', 'author?'],
  },
  'git.pull': {
    route: 'POST /projects/:projectId/git/pull',
    args: ['projectId'],
    options: ['url', 'branch?', 'resolve?'],
  },

  'checkpoints.list': {
    route: 'GET /projects/:projectId/checkpoints',
    args: ['projectId'],
    result: { field: 'checkpoints' },
  },
  'checkpoints.diff': {
    route: 'GET /projects/:projectId/diff',
    args: ['projectId'],
    options: ['from', 'to?'],
    result: { field: 'files' },
  },
  'checkpoints.revert': {
    route: 'POST /projects/:projectId/revert',
    args: ['projectId', 'checkpointId'],
    options: ['data?'],
  },
  'checkpoints.previewRevert': { route: 'GET /projects/:projectId/revert', args: ['projectId', 'checkpointId'] },
  'checkpoints.revertToWorking': { route: 'POST /projects/:projectId/revert-to-working', args: ['projectId'] },

  'releases.publish': {
    route: 'POST /projects/:projectId/releases',
    args: ['projectId'],
    options: ['slug?', 'checkpointId?', 'allowDataLoss?'],
  },
  'releases.list': { route: 'GET /projects/:projectId/releases', args: ['projectId'], result: { field: 'releases' } },
  'releases.rollback': { route: 'POST /projects/:projectId/rollback', args: ['projectId', 'releaseId'] },
  'releases.unpublish': { route: 'POST /projects/:projectId/unpublish', args: ['projectId'], result: 'nothing' },
  'releases.logs': { route: 'GET /projects/:projectId/site-logs', args: ['projectId'], result: { field: 'lines' } },
  'releases.reportLogs': {
    route: 'POST /projects/:projectId/report-site-logs',
    args: ['projectId'],
    result: 'nothing',
  },
} as const;
