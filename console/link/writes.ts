import type { CallOptions, InputOf, OperationName, OutputOf } from '../../api/client/client.ts';
import { operationNamed } from '../../api/contract/operations.ts';
import { reportProblem } from '../ui/notices.ts';
import { client, socket } from './connection.ts';

/**
 * Calls an operation, and rejects with an `ApiError`. Live controls take the socket, where they keep their order
 * and never queue behind the browser's other requests.
 */
export async function write<Name extends OperationName>(
  name: Name,
  input?: InputOf<Name>,
  options?: CallOptions,
): Promise<OutputOf<Name>> {
  const via = operationNamed(name)!.scope === 'control' ? socket : client;
  return (await via.call(name, input, options)).data;
}

/** The same for a button or a key: a refusal is shown as a notice, and gives `undefined`. */
export function act<Name extends OperationName>(
  name: Name,
  input?: InputOf<Name>,
  options?: CallOptions,
): Promise<OutputOf<Name> | undefined> {
  return write(name, input, options).catch((error: unknown) => void reportProblem(error));
}
