// The kinds of table that the reference can ask for. Each returns its rows, with the headings first.
import { httpStatusOf, Orchestrator } from '../../packages/core/dist/index.js';
import { memorySandbox, scriptedModel } from '../../packages/core/dist/testing.js';
import { createHandler } from '../../packages/server/dist/index.js';
import { membersOf, variantsOf } from './source.mjs';

const code = (text) => `\`${text}\``;
const list = (names) => names.map(code).join(', ');

function described(owner, { name, description }) {
  if (!description) throw new Error(`${owner}.${name} needs a doc comment, because the reference shows it.`);
  return description;
}

const typeOf = ({ parameters, type }) =>
  code(parameters ? `(${parameters.map(({ declared }) => declared).join(', ')}) => ${type}` : type);

/** With `inherited`, it leaves out the options of that type, which have a table of their own. */
function options(name, inherited) {
  const shown = new Set(inherited ? membersOf(inherited).map(({ declaration }) => declaration) : []);
  const members = membersOf(name).filter(({ declaration }) => !shown.has(declaration));
  const isRequired = ({ isOptional, defaultValue }) => !isOptional && !defaultValue;
  return [
    ['Option', 'Type', 'Default', 'Description'],
    ...[...members.filter(isRequired), ...members.filter((member) => !isRequired(member))].map((member) => [
      code(member.name),
      typeOf(member),
      isRequired(member) ? 'required' : member.defaultValue,
      described(name, member),
    ]),
  ];
}

const fields = (name) => [
  ['Field', 'Type', 'Description'],
  ...membersOf(name).map((member) => [
    code(member.name + (member.isOptional ? '?' : '')),
    typeOf(member),
    described(name, member),
  ]),
];

const methods = (name) => [
  ['Method', 'Returns', 'Description'],
  ...membersOf(name)
    .filter(({ parameters }) => parameters)
    .map((member) => [
      code(`${member.name}(${member.parameters.map(({ spelledOut }) => spelledOut).join(', ')})`),
      code(member.type),
      described(name, member),
    ]),
];

const events = (name) => [
  ['Type', 'Fields', 'Meaning'],
  ...variantsOf(name).map((event) => [code(event.name), list(event.fields), described(name, event)]),
];

const values = (name) => [
  ['Value', 'Meaning'],
  ...variantsOf(name).map((value) => [code(value.name), described(name, value)]),
];

function errors() {
  // The page explains the statuses that depend on `retryable`.
  const fixedStatusOf = (code) =>
    httpStatusOf({ code }) === httpStatusOf({ code, retryable: true }) ? String(httpStatusOf({ code })) : '';
  return [
    ['Code', 'HTTP status', 'Meaning'],
    ...variantsOf('ErrorCode').map((error) => [
      code(error.name),
      fixedStatusOf(error.name),
      described('ErrorCode', error),
    ]),
  ];
}

async function openApiDocument() {
  const builder = new Orchestrator({ models: { default: scriptedModel([]) }, sandbox: memorySandbox() });
  const handler = createHandler(builder, { basePath: '/', authorize: () => ({ id: 'reference' }) });
  const document = await (await handler.fetch(new Request('http://localhost/openapi.json'))).json();
  await builder.close();
  return document;
}

const propertiesOf = ({ properties = {}, required = [] }) =>
  Object.keys(properties)
    // Such a field is declared only so that it is refused with a clear message.
    .filter((name) => properties[name].const !== false)
    .map((name) => (required.includes(name) ? name : `${name}?`));

function contentOf({ content = {} } = {}) {
  const [type, { schema } = {}] = Object.entries(content)[0] ?? [];
  if (type !== 'application/json') return type ? code(type) : '';
  return list(propertiesOf(schema));
}

async function routes() {
  const { paths } = await openApiDocument();
  const rows = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, { operationId, summary, parameters = [], requestBody, responses }]) => {
      const query = parameters.filter((parameter) => parameter.in === 'query');
      const input = [list(query.map(({ name, required }) => (required ? name : `${name}?`))), contentOf(requestBody)];
      return [
        code(`${method.toUpperCase()} ${path}`),
        code(operationId),
        input.filter(Boolean).join(', and a body of '),
        contentOf(responses[200]),
        `${summary}.`,
      ];
    }),
  );
  return [['Route', 'Name', 'Input', 'Response', 'Description'], ...rows];
}

export const TABLES = { options, fields, methods, events, values, errors, routes };
