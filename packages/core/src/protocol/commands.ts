/** One thing that a client can ask of a server. The routes, the OpenAPI document and the client's methods are made from it. */
export interface CommandDefinition {
  /** Fields that are not in the path go in the JSON body of a POST, and otherwise in the query. */
  route: `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;
  /** The fields that the client's method takes one by one. */
  args?: readonly string[];
  /** The fields that it takes in one object after those. One that ends in `?` may be left out. */
  options?: readonly string[];
  /** That object may hold more, so that a view's message, approval or question can be spread into it. */
  takesMore?: true;
  /** Set when the body may be as large as an upload. With `bytes`, it is the field `content`, as it is. */
  upload?: 'json' | 'bytes';
  /** By default a JSON object. With `field`, the method gives only that field of it. `bytes` is a media type. */
  result?: 'nothing' | 'events' | { field: string } | { bytes: string };
}

/** By the name of each one's method. That is also its name on the WebSocket, and the action that `authorize` is asked about. */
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
