import { jsonSchemaOf } from '../api/contract/json-schema.ts';
import type { Operation } from '../api/contract/operation.ts';
import { SUBJECTS } from '../api/contract/operations.ts';
import { FieldLists } from './fields.ts';
import { anchorOf, code, plain } from './markdown.ts';

const INTRODUCTION = `# Operation reference

<!-- Written by \`npm run reference\` from the operations in api/contract/. -->

Routes are under \`/api/v1\`. [The API](api.md) explains replies, errors, dry runs and batches, and
[Access](access.md#scopes) the scopes. A field is optional unless it is in **bold**, and "paged" stands for the fields
\`search\`, \`offset\` and \`limit\`. \`ledloom call help NAME\` prints the whole schema of an operation's input and result.`;

const PAGING = ['search', 'offset', 'limit'];

/** The text of docs/reference.md. */
export function referencePage(): string {
  const subjects = Object.entries<readonly Operation[]>(SUBJECTS);
  const lists = new FieldLists();
  const index = subjects.map(([title, operations]) => {
    const links = operations.map(({ name }) => `[${name}](#${name})`);
    return `- **[${title}](#${anchorOf(title)}):** ${links.join(', ')}`;
  });
  const sections = subjects.flatMap(([title, operations]) => [
    `## ${title}`,
    ...operations.flatMap((operation) => entry(operation, lists)),
  ]);
  return `${[INTRODUCTION, index.join('\n'), ...sections].join('\n\n')}\n`;
}

function entry(operation: Operation, lists: FieldLists): string[] {
  const { name, method, route, scope, download } = operation;
  const { properties = {}, required } = jsonSchemaOf(operation.input, 'input');
  const paged = PAGING.every((field) => field in properties);
  const own = Object.entries(properties).filter(([field]) => !paged || !PAGING.includes(field));
  const facts = [
    code(`${method} ${route}`),
    `scope ${code(scope)}`,
    paged && 'paged',
    operation.upload &&
      ('base64' in properties ? 'takes a file as its body' : 'takes a body as large as an upload'),
    operation.picture && 'gives a PNG',
    download && `the file itself is at ${code(download)}`,
    operation.toolset && 'an MCP tool',
  ];
  return [
    `### ${name}`,
    facts.filter(Boolean).join(' · '),
    plain(operation.description),
    lists.of({ properties: Object.fromEntries(own), required }, name).join('\n'),
  ].filter(Boolean);
}
