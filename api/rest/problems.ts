import { STATUS_CODES } from 'node:http';
import type { FastifyReply } from 'fastify';
import { Refusal, messageOf } from '../../engine/refusal.ts';
import { MAX_BODY_BYTES, MAX_UPLOAD_BYTES } from '../contract/limits.ts';
import { PROBLEM_TYPE, STATUS_OF, type Problem } from '../contract/problem.ts';

const MEGABYTE = 1024 * 1024;

export function problemOf({ code, message, hint, errors }: Refusal, status = STATUS_OF[code]): Problem {
  const title = STATUS_CODES[status]!;
  return {
    type: 'about:blank',
    title,
    status,
    code,
    detail: message,
    hint,
    ...(errors.length > 0 && { errors: [...errors] }),
  };
}

/** Any error as problem details. One that the request did not cause is also told to `onFault`. */
export function sendProblem(reply: FastifyReply, error: unknown, onFault: (message: string) => void): void {
  let problem = error instanceof Refusal ? problemOf(error) : requestProblem(error);
  if (!problem) {
    onFault(`A request failed: ${(error instanceof Error && error.stack) || messageOf(error)}`);
    const hint = "This is a fault in Ledloom. Please report it with the engine's log.";
    problem = problemOf(new Refusal('INTERNAL_ERROR', messageOf(error), hint));
  }
  void reply.code(problem.status).type(PROBLEM_TYPE).send(problem);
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
