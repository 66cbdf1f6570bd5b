import { createWriteStream, openAsBlob } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { ApiError, DEFAULT_URL, createClient, type Reply } from '../../api/client/client.ts';
import type { Operation } from '../../api/contract/operation.ts';
import { messageOf } from '../../engine/refusal.ts';
import { engineOrigin, Failure, UNREACHABLE } from '../arguments.ts';
import { print, printJson } from '../print.ts';
import { requireOperation } from './catalogue.ts';

/** Long enough for an import with many shaders to be auditioned. */
const DEFAULT_TIMEOUT_MS = '120000';

export interface CallFlags {
  url?: string;
  timeoutMs?: string;
  dryRun?: true;
  ifMatch?: string;
  file?: string;
  out?: string;
}

const safeEditSchema = z.object({ dryRun: z.boolean().optional(), ifMatch: z.string().min(1).optional() });

export async function runCall(name: string, words: string[], flags: CallFlags): Promise<void> {
  const operation = requireOperation(name);
  if (operation.picture && !flags.out) throw new Failure(`${name} gives a picture. Save it with --out FILE.`);
  if (flags.file && !operation.upload) throw new Failure(`${name} takes no file.`);
  const client = clientFor(flags);
  const { dryRun, ifMatch, ...input } = await inputFrom(words);
  const given = safeEditSchema.safeParse({ dryRun, ifMatch }).data;
  if (!given) throw new Failure('dryRun must be true or false, and ifMatch the etag of an earlier result.');
  const options = {
    dryRun: flags.dryRun ?? given.dryRun,
    ifMatch: flags.ifMatch ?? given.ifMatch,
    upload: flags.file ? await fileToUpload(flags.file).catch(cannotRead) : undefined,
  };
  if (operation.download && flags.out)
    return save(await client.download(name, input).catch(refused), flags.out);
  await deliver(operation, await client.call(name, input, options).catch(refused), flags.out);
}

function clientFor({ url, timeoutMs }: CallFlags) {
  const origin = engineOrigin(url || DEFAULT_URL);
  if (!origin) {
    throw new Failure(
      `--url or LEDLOOM_API_URL must be an address such as ${DEFAULT_URL}, and nothing more.`,
    );
  }
  if (!/^[1-9]\d{0,7}$/.test((timeoutMs ||= DEFAULT_TIMEOUT_MS))) {
    throw new Failure('--timeout-ms or LEDLOOM_REQUEST_TIMEOUT_MS must be a whole number of milliseconds.');
  }
  const token = process.env.LEDLOOM_API_KEY?.trim();
  return createClient({ url: origin, token, surface: 'cli', timeoutMs: Number(timeoutMs) });
}

async function inputFrom([text = '{}', ...rest]: string[]): Promise<Record<string, unknown>> {
  const hint = `Give one JSON object in quotes, as in '{"number": 1}', or - for standard input.`;
  if (rest.length > 0) throw new Failure(`The input is in several pieces. ${hint}`);
  let input: unknown;
  try {
    input = JSON.parse(text === '-' ? new TextDecoder().decode(await buffer(process.stdin)) : text);
  } catch (error) {
    throw new Failure(`The input is not JSON (${messageOf(error).replace(/\s+/g, ' ')}). ${hint}`);
  }
  if (typeof input === 'object' && input !== null && !Array.isArray(input))
    return input as Record<string, unknown>;
  throw new Failure(`The input is not an object. ${hint}`);
}

/** A clip may be larger than memory. A pipe has to be read first. */
async function fileToUpload(path: string): Promise<Blob | Uint8Array> {
  return (await stat(path)).isFile() ? openAsBlob(path) : readFile(path);
}

function cannotRead(error: unknown): never {
  throw new Failure(`--file cannot be read: ${messageOf(error)}`);
}

/** A script finds the problem where it would have found the result. */
function refused(error: unknown): never {
  if (!(error instanceof ApiError)) throw error;
  print(`${JSON.stringify(error, null, 2)}\n`);
  const hint =
    error.code === 'UNAUTHORIZED'
      ? 'Put a token from `ledloom token create` in LEDLOOM_API_KEY.'
      : error.hint;
  const absent = error.code === 'ENGINE_UNREACHABLE' || error.code === 'NOT_LEDLOOM';
  throw new Failure(`${error.code}: ${error.message} ${hint}`, absent ? UNREACHABLE : 1);
}

async function save({ body }: Response, out: string): Promise<void> {
  if (out === '-') return pipeline(body!, process.stdout);
  const file = createWriteStream(out);
  await pipeline(body!, file);
  printJson({ data: { file: out, bytes: file.bytesWritten } });
}

async function deliver(
  { picture }: Operation,
  reply: Reply<unknown>,
  out: string | undefined,
): Promise<void> {
  if (!out) return printJson(reply);
  const { png, ...fields } = picture ? (reply.data as { png: Uint8Array }) : { png: undefined };
  const bytes = png ?? Buffer.from(`${JSON.stringify(reply.data, null, 2)}\n`);
  if (out === '-') return print(bytes);
  await writeFile(out, bytes).catch((error: unknown) => {
    // The call has happened, and a result such as a token's secret cannot be asked for again.
    if (!picture) printJson(reply);
    throw error;
  });
  printJson({ ...reply, data: { ...fields, file: out, bytes: bytes.length } });
}
