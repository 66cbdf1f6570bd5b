import type { Duplex } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { VERSION } from '../../engine/package.ts';
import { Refusal, messageOf } from '../../engine/refusal.ts';
import { withoutSecrets } from '../access/secrets.ts';
import { VERSION_HEADER } from '../contract/headers.ts';
import { MAX_BODY_BYTES, MAX_UPLOAD_BYTES } from '../contract/limits.ts';
import { API_PREFIX } from '../contract/operation.ts';
import { PROBLEM_TYPE, STATUS_OF, type Problem } from '../contract/problem.ts';
import { sendPage } from './page.ts';
import { SIGN_IN_PAGE } from './session.ts';

// Importing the module would load Node's whole HTTP client too, which slows the start.
const { STATUS_CODES } = process.getBuiltinModule('node:http');

const MEGABYTE = 1024 * 1024;

/** A token pasted into the wrong field or a URL is not echoed. */
export function problemOf({ code, message, hint, errors }: Refusal, status = STATUS_OF[code]): Problem {
  const title = STATUS_CODES[status]!;
  return {
    type: 'about:blank',
    title,
    status,
    code,
    detail: withoutSecrets(message),
    hint: withoutSecrets(hint),
    ...(errors.length > 0 && {
      errors: errors.map((error) => ({
        ...error,
        path: withoutSecrets(error.path),
        message: withoutSecrets(error.message),
      })),
    }),
  };
}

/** Any error as problem details. One that the request did not cause is also told to `onFault`. */
export function problemFor(error: unknown, onFault: (message: string) => void): Problem {
  let problem = error instanceof Refusal ? problemOf(error) : requestProblem(error);
  if (!problem) {
    onFault(
      withoutSecrets(`A request failed: ${(error instanceof Error && error.stack) || messageOf(error)}`),
    );
    const hint = "This is a fault in Ledloom. Please report it with the engine's log.";
    problem = problemOf(new Refusal('INTERNAL_ERROR', messageOf(error), hint));
  }
  return problem;
}

export function sendProblem(reply: FastifyReply, error: unknown, onFault: (message: string) => void): void {
  const problem = problemFor(error, onFault);
  void reply.code(problem.status);
  if (problem.status === 401) {
    void reply.header('WWW-Authenticate', 'Bearer');
    const { method, url, headers } = reply.request;
    const wantsPage =
      method === 'GET' && !url.startsWith(API_PREFIX) && headers.accept?.includes('text/html');
    if (wantsPage) return void sendPage(reply, SIGN_IN_PAGE);
  }
  void reply.type(PROBLEM_TYPE).send(problem);
}

/** For a connection that has no reply object: one that Node's parser gave up on, or that asked for an upgrade. */
export function endWithProblem(socket: Duplex, problem: Problem): void {
  const head = [
    `HTTP/1.1 ${problem.status} ${problem.title}`,
    `Content-Type: ${PROBLEM_TYPE}`,
    `${VERSION_HEADER}: ${VERSION}`,
    'Connection: close',
  ];
  if (socket.writable)
    socket.end(`${head.join('\r\n')}\r\n\r\n${JSON.stringify(problem)}`, () => socket.destroy());
  else socket.destroy();
}

/** What fastify refuses before an operation is reached. */
function requestProblem(error: unknown): Problem | undefined {
  const status = error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
  if (status >= 500) return undefined;
  if (status === 413) {
    const detail = `The body is over the limit of ${MAX_BODY_BYTES / MEGABYTE} MB (${MAX_UPLOAD_BYTES / MEGABYTE} MB for an upload).`;
    return problemOf(new Refusal('LIMIT_EXCEEDED', detail, 'Split it over several requests.'));
  }
  if (status === 415) {
    const hint = 'Send it with the header Content-Type: application/json.';
    return problemOf(new Refusal('VALIDATION_FAILED', 'The body is not marked as JSON.', hint), status);
  }
  return problemOf(
    new Refusal('VALIDATION_FAILED', messageOf(error), 'Check the URL and the headers.'),
    status,
  );
}
