import { COMMANDS, type CommandDefinition } from '../protocol/commands.js';
import { BuildloopError } from '../protocol/errors.js';
import { type Call, type Http, segment, toBase64 } from './http.js';

type Fields = Record<string, unknown>;

const refusal = (message: string): BuildloopError => new BuildloopError('invalid_input', message);

type Names<Methods> = {
  [Key in keyof Methods & string]: keyof Methods[Key] extends never ? Key : `${Key}.${Names<Methods[Key]>}`;
}[keyof Methods & string];
type Mismatch<Listed, Served = keyof typeof COMMANDS> = Exclude<Listed, Served | 'watch'> | Exclude<Served, Listed>;

/** A method for each command, grouped as `files.read` is. The call compiles only if `Methods` lists the same names. */
export function methodsOf<Methods>(http: [Mismatch<Names<Methods>>] extends [never] ? Http : never): Methods {
  const methods: Fields = {};
  for (const [name, command] of Object.entries<CommandDefinition>(COMMANDS)) {
    const method = (...given: unknown[]): Promise<unknown> => perform(http, command, given);
    const path = name.split('.');
    const member = path.pop() as string;
    let group = methods;
    for (const key of path) {
      group[key] ??= {};
      group = group[key] as Fields;
    }
    group[member] = method;
  }
  return methods as Methods;
}

export function callOf({ route, upload }: CommandDefinition, { content, ...fields }: Fields): Call {
  const [method, template] = route.split(' ') as [Call['method'], string];
  const path = template.replace(/:(\w+)/g, (_, name) => segment(fields[name] as string));
  const rest = Object.fromEntries(Object.entries(fields).filter(([name]) => !template.includes(`:${name}`)));
  if (method === 'POST') return { method, path, json: rest };
  return { method, path, query: rest, ...(upload === 'bytes' && { bytes: bytesOf(`${fields.path}`, content) }) };
}

async function perform(http: Http, command: CommandDefinition, given: unknown[]): Promise<unknown> {
  const { args = [], options, result } = command;
  const fields: Fields = Object.fromEntries(args.map((name, index) => [name, given[index]]));
  if (options) Object.assign(fields, optionsIn(command, given[args.length]));
  // Its key makes a request safe to repeat.
  const hasKey = options?.includes('idempotencyKey?');
  if (hasKey) fields.idempotencyKey ??= toBase64(crypto.getRandomValues(new Uint8Array(18)));

  const call = callOf(command, withBase64(fields));
  if (typeof result === 'object' && 'bytes' in result) return http.bytes(call);
  const reply = await http.json<Fields>(call, hasKey || call.method === 'GET');
  return typeof result === 'object' ? reply[result.field] : result === 'nothing' ? undefined : reply;
}

/** The server never sees a name that is left out of the request, and passes over one in a query. So a slip is refused here. */
function optionsIn(command: CommandDefinition, given: unknown = {}): Fields {
  const fields = (command.options ?? []).map((name) => name.replace('?', ''));
  // As on the orchestrator, a fork's option `projectId` is the new project's.
  const names = fields.map((field) => (command === COMMANDS['projects.fork'] && field === 'to' ? 'projectId' : field));
  if (typeof given !== 'object' || given === null)
    throw refusal(`The options must be an object. The valid options are: ${names.join(', ')}.`);
  const isWholeCheckpoint = names[0] === 'checkpointId' && 'checkpointId' in given;
  const [slip] = Object.entries(given).find(([name, value]) => value !== undefined && !names.includes(name)) ?? [];
  if (slip && !command.takesMore && !isWholeCheckpoint)
    throw refusal(`${slip}: is not a valid option. The valid options are: ${names.join(', ')}.`);
  return Object.fromEntries(fields.map((field, index) => [field, (given as Fields)[names[index] as string]]));
}

function withBase64({ images, files, changes, zip, ...fields }: Fields): Fields {
  if (!Array.isArray(images ?? [])) throw refusal('images: must be an array.');
  const asText = (image: unknown): string => (typeof image === 'string' ? image : toBase64(bytesOf('an image', image)));
  const encodeAll = (all: unknown): unknown =>
    all && Object.fromEntries(Object.entries(all).map(([path, file]) => [path, encoded(path, file)]));
  return {
    ...fields,
    images: (images as unknown[])?.map(asText),
    ...{ files: encodeAll(files), changes: encodeAll(changes) },
    zip: zip === undefined ? zip : { base64: toBase64(bytesOf('the zip', zip)) },
  };
}

function encoded(path: string, file: unknown): unknown {
  if (
    typeof file === 'string' ||
    file === null ||
    (typeof file === 'object' && !ArrayBuffer.isView(file) && 'link' in file && typeof file.link === 'string')
  )
    return file;
  if (typeof file === 'object' && 'mode' in file && 'content' in file)
    return { ...file, content: encoded(path, file.content) };
  return { base64: toBase64(bytesOf(path, file)) };
}

/** Anything else would be sent as an empty file, or as its name. */
function bytesOf(path: string, content: unknown): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return content as Uint8Array;
  throw refusal(`The content of ${path} must be a string or a Uint8Array.`);
}
