import { spawn } from 'node:child_process';
import { pipeline } from 'node:stream/promises';
import { lowerPriority, NICENESS } from '../shared/priority.ts';
import { endingWithEngine } from '../shared/reaper.ts';

const INSTALL = 'Install it with "apt install ffmpeg", "brew install ffmpeg" or "winget install ffmpeg".';
const MOST_RUNNING = 48;

/** ffmpeg exits with this when a signal asks it to. */
const INTERRUPTED = 255;

/** The program was ended from outside or crashed, so another run may well work. */
export class Killed extends Error {}

let running = 0;

/** Runs ffmpeg or ffprobe, with no shell, and yields what it prints. It reads `input` at its own pace. Throws its last complaint if it fails, or what `input` threw. */
export async function* outputOf(
  program: 'ffmpeg' | 'ffprobe',
  options: string[],
  signal: AbortSignal,
  input?: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
) {
  signal.throwIfAborted();
  if (running >= MOST_RUNNING) throw new Error(`${MOST_RUNNING} decoders are running already.`);
  const child = endingWithEngine(() =>
    spawn(program, ['-v', 'error', ...options], {
      env: { ...process.env, AV_LOG_FORCE_NOCOLOR: '1' },
      killSignal: 'SIGKILL',
      windowsHide: true,
      signal,
    }),
  );
  let complaints = '';
  child.stderr.on('data', (text) => (complaints = (complaints + String(text)).slice(-4000)));
  const failure = new Promise<string | undefined>((resolve) => {
    child.on('error', ({ code, message }: NodeJS.ErrnoException) =>
      resolve(code === 'ENOENT' ? `${program} is not installed. ${INSTALL}` : message),
    );
    child.on('close', (code) =>
      resolve(code === 0 ? undefined : lastComplaint(program, complaints, options)),
    );
  });
  const { pid } = child;
  if (pid !== undefined) {
    running++;
    child.on('exit', () => running--);
    lowerPriority(NICENESS.ffmpeg, pid);
  }
  let inputFault: { error: unknown } | undefined;
  async function* feed() {
    try {
      yield* input ?? [];
    } catch (error) {
      inputFault = { error };
    }
  }
  // A broken pipe means that the program has ended, and it says why itself.
  pipeline(feed, child.stdin).catch(() => undefined);
  // One that nobody reads yet, such as the next pass of a loop, would keep its pipe open.
  const drop = () => child.stdout.destroy();
  signal.addEventListener('abort', drop);
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const message = await failure;
    if (inputFault) throw inputFault.error;
    const killed = !signal.aborted && (child.signalCode !== null || child.exitCode === INTERRUPTED);
    if (message) throw killed ? new Killed(message) : new Error(message);
  } finally {
    signal.removeEventListener('abort', drop);
    child.kill('SIGKILL');
  }
}

/** Without the address, which may hold a password or tell where the data folder is. */
function lastComplaint(program: string, complaints: string, options: string[]): string {
  if (complaints.includes('not on whitelist'))
    return 'It is a playlist, or a format that Ledloom does not read.';
  const address = options[options.indexOf('-i') + 1]!;
  const line = complaints.replaceAll(address, '').trim().split('\n').at(-1)!;
  const words = line.replace(/^\[.*?\] |\w+:\/\/\S+/g, '').replace(/^[:\s]+|[.\s]+$/g, '');
  return words ? `${program} says: ${words}.` : `${program} stopped.`;
}
