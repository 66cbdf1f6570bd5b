import { jsonSchemaOf } from '../../api/contract/json-schema.ts';
import { API_PREFIX, type Operation } from '../../api/contract/operation.ts';
import { operationNamed, operations } from '../../api/contract/operations.ts';
import { searchOperations } from '../../api/contract/search.ts';
import { Failure } from '../arguments.ts';
import { printJson, printList } from '../print.ts';

export function requireOperation(name: string): Operation {
  const operation = operationNamed(name);
  if (operation) return operation;
  const [near] = searchOperations(name);
  const hint = near ? `Did you mean ${near.name}?` : '`ledloom call list` gives the names.';
  throw new Failure(`There is no operation named ${JSON.stringify(name)}. ${hint}`);
}

export function list(words: string[]): void {
  if (words.length > 0) throw new Failure('list takes no words. Try `ledloom call search WORDS`.');
  printOperations(operations);
}

export function search(words: string[]): void {
  if (words.length === 0) throw new Failure('Say what to look for, as in `ledloom call search cue page`.');
  printOperations(searchOperations(words.join(' ')));
}

export function help([name, ...rest]: string[]): void {
  if (!name || rest.length > 0) throw new Failure('Name one operation, as in `ledloom call help go_cue`.');
  const {
    method,
    route,
    input,
    output,
    resource: _resource,
    toolset: _toolset,
    ...about
  } = requireOperation(name);
  printJson({
    ...about,
    route: `${method} ${API_PREFIX}${route}`,
    input: jsonSchemaOf(input, 'input'),
    output: jsonSchemaOf(output, 'output'),
  });
}

function printOperations(found: readonly Operation[]): void {
  const items = found.map(({ name, scope, description }) => ({ name, scope, description }));
  printList(items, Object.values);
}
