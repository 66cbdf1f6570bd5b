import { hasBody, pathFields } from '../contract/json-schema.ts';
import { API_PREFIX, type Operation } from '../contract/operation.ts';
import { ApiError } from './error.ts';
import type { WriteOptions } from './types.ts';

export interface RequestOptions extends WriteOptions {
  /** The file for an operation that takes an upload. The input then travels in the URL. */
  upload?: Uint8Array | Blob;
}

/** Spreads an operation's one input over path, query, headers and body. */
export function requestOf(operation: Operation, input: object, { dryRun, ifMatch, upload }: RequestOptions) {
  const fields = new Map<string, unknown>(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = operation.route.replace(/:(\w+)/g, (_part, name: string) => pathPart(name, fields.get(name)));
  for (const name of pathFields(operation)) fields.delete(name);

  const asJson = hasBody(operation) && !upload;
  const query = new URLSearchParams();
  for (const [name, value] of asJson ? [] : fields) {
    if (name === 'dryRun') throw badField(name, 'It is an option of the call, and no part of the input');
    for (const item of [value].flat()) query.append(name, urlText(name, item));
  }
  if (dryRun) query.set('dryRun', 'true');
  if (ifMatch !== undefined && !/^[ -~]+$/.test(ifMatch)) throw badField('ifMatch', 'Not an ETag');

  return {
    method: operation.method,
    path: `${API_PREFIX}${path}${query.size > 0 ? '?' : ''}${query.toString()}`,
    headers: {
      ...(asJson && { 'Content-Type': 'application/json' }),
      ...(upload && { 'Content-Type': 'application/octet-stream' }),
      ...(ifMatch !== undefined && { 'If-Match': ifMatch }),
    },
    body: asJson
      ? JSON.stringify(Object.fromEntries(fields))
      : (upload as Uint8Array<ArrayBuffer> | Blob | undefined),
  };
}

/** An empty part or one of dots would lead to another route. */
function pathPart(name: string, value: unknown): string {
  if (value === undefined) throw badField(name, 'Required');
  const text = urlText(name, value);
  if (/^\.{0,2}$|\p{Surrogate}/u.test(text)) throw badField(name, `Nothing is named "${text}"`);
  return encodeURIComponent(text);
}

function urlText(name: string, value: unknown): string {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return `${value}`;
  throw badField(name, 'Must be a text, a number, true or false');
}

function badField(path: string, message: string): ApiError {
  const hint = 'Correct the input and try again.';
  return new ApiError('VALIDATION_FAILED', `${path}: ${message}`, hint, [{ path, message }]);
}
