import { NO_ROUTE_HEADER, SURFACE_HEADER, VERSION_HEADER, type ClientSurface } from '../contract/headers.ts';
import { headerOf } from '../contract/openapi.ts';
import type { Operation } from '../contract/operation.ts';
import { operationNamed } from '../contract/operations.ts';
import type { Problem } from '../contract/problem.ts';
import { ApiError } from './error.ts';
import { requestOf, type RequestOptions } from './request.ts';
import type { InputOf, OperationName, OutputOf, Reply } from './types.ts';

export { ApiError, type ClientErrorCode } from './error.ts';
export type { InputOf, OperationName, OutputOf, Reply } from './types.ts';

export const DEFAULT_URL = 'http://127.0.0.1:8080';
export const DEFAULT_TIMEOUT_MS = 15_000;
/** What a proxy answers when the engine behind it is down. */
const GATEWAY_STATUSES = [502, 503, 504];

export interface ClientOptions {
  /** The engine's address. Only its origin counts. */
  url?: string;
  token?: string;
  surface?: ClientSurface;
  timeoutMs?: number;
}

export interface CallOptions extends RequestOptions {
  timeoutMs?: number;
  /** Ends the wait. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Client {
  readonly origin: string;
  /** Rejects with an `ApiError`. */
  call<Name extends OperationName | (string & {})>(
    name: Name,
    input?: InputOf<Name>,
    options?: CallOptions,
  ): Promise<Reply<OutputOf<Name>>>;
  /** The file of an operation that has a `download` route. The timeout covers reading it too. */
  download(name: string, input?: object, options?: CallOptions): Promise<Response>;
}

/** A client holds no connection of its own, so making one for each token costs nothing. */
export function createClient({ url = DEFAULT_URL, token, surface, ...defaults }: ClientOptions = {}): Client {
  const { origin } = new URL(url);

  async function send<Result>(
    name: string,
    input: object,
    options: CallOptions,
    routeOf: (operation: Operation) => Operation['route'],
    read: (operation: Operation, response: Response) => Result | Promise<Result>,
  ): Promise<Result> {
    const operation = operationNamed(name);
    if (!operation) {
      throw new ApiError('NOT_FOUND', `There is no operation named "${name}".`, 'Search the operations.');
    }
    // fetch would refuse it with a message that quotes it.
    if (token && !/^[!-~]+$/.test(token)) {
      throw new ApiError('UNAUTHORIZED', 'The token holds a character that no token has.', 'Copy it again.');
    }
    const { path, headers, ...request } = requestOf(
      { ...operation, route: routeOf(operation) },
      input,
      options,
    );
    const timeoutMs = options.timeoutMs ?? defaults.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(origin + path, {
        ...request,
        headers: {
          ...headers,
          ...(token && { Authorization: `Bearer ${token}` }),
          ...(surface && { [SURFACE_HEADER]: surface }),
        },
        redirect: 'manual',
        signal: options.signal ? AbortSignal.any([deadline, options.signal]) : deadline,
      });
      await checkResponse(operation, response, origin);
      return await read(operation, response);
    } catch (error) {
      options.signal?.throwIfAborted();
      if (error instanceof ApiError) throw error;
      throw deadline.aborted ? timedOut(operation, origin, timeoutMs) : unreachable(origin, error);
    }
  }
  const call = (name: string, input = {}, options = {}) =>
    send(name, input, options, ({ route }) => route, replyOf);
  return {
    origin,
    call: call as Client['call'],
    download: (name, input = {}, options = {}) =>
      send(
        name,
        input,
        options,
        ({ download, route }) => download ?? route,
        (_operation, response) => response,
      ),
  };
}

async function checkResponse(operation: Operation, response: Response, origin: string): Promise<void> {
  const { headers, status } = response;
  const version = headers.get(VERSION_HEADER);
  if (version === null) {
    await response.body?.cancel();
    if (GATEWAY_STATUSES.includes(status)) throw unreachable(origin, new Error(`a proxy answered ${status}`));
    const detail = `What answers at ${origin} is not Ledloom (HTTP ${status}).`;
    throw new ApiError('NOT_LEDLOOM', detail, 'Use the address and port that `ledloom serve` printed.');
  }
  if (!response.ok) {
    const problem = (await response.json()) as Problem;
    if (!headers.has(NO_ROUTE_HEADER)) throw ApiError.from(problem);
    const detail = `The engine, version ${version}, has no operation ${operation.name}.`;
    throw new ApiError('ENDPOINT_NOT_AVAILABLE', detail, 'Run the same version of Ledloom at both ends.');
  }
}

async function replyOf(operation: Operation, response: Response): Promise<Reply<unknown>> {
  const { headers } = response;
  const etag = headers.get('ETag') ?? '';
  if (!operation.picture) return { ...((await response.json()) as { data: unknown }), etag };

  const data: Record<string, unknown> = { png: new Uint8Array(await response.arrayBuffer()) };
  for (const field of Object.keys((operation.output as Operation['input']).shape)) {
    const value = headers.get(headerOf(field));
    if (value !== null) data[field] = JSON.parse(value);
  }
  return { data, etag };
}

function timedOut({ scope }: Operation, origin: string, timeoutMs: number): ApiError {
  return new ApiError(
    'ENGINE_UNREACHABLE',
    `The engine at ${origin} did not answer within ${timeoutMs / 1000} s.`,
    scope === 'read' ? 'Try again.' : 'The write may still be applied. Read the state before repeating it.',
  );
}

function unreachable(origin: string, error: unknown): ApiError {
  // Node names the reason in `cause`; browsers keep it to themselves.
  const { code, message } = ((error as Error).cause ?? error) as Error & { code?: string };
  return new ApiError(
    'ENGINE_UNREACHABLE',
    `No engine answers at ${origin} (${code ?? message}).`,
    'Start it with `ledloom serve`, or check the address.',
  );
}
