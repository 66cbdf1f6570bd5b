import { type ChildProcess, spawn } from 'node:child_process';
import { pipeline } from 'node:stream/promises';
import { lowerPriority, NICENESS } from '../shared/priority.ts';

const INSTALL = 'Install it with "apt install ffmpeg", "brew install ffmpeg" or "winget install ffmpeg".';
const MOST_RUNNING = 48;

/** ffmpeg exits with this when a signal asks it to. */
const INTERRUPTED = 255;

/** The program was ended from outside or crashed, so another run may well work. */
export class Killed extends Error {}

const running = new Set<number>();
let reaper: ChildProcess | undefined;

/**
 * An ffmpeg that waits for a silent network would outlive an engine that is killed. So a shell is kept told of
 * the children, and ends them when its input closes. Windows does that by itself.
 */
function tellReaper(): void {
  if (process.platform === 'win32') return;
  if (!reaper) {
    const script = "trap '' INT HUP TERM; while read -r line; do ids=$line; done; kill -9 $ids";
    reaper = spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'] });
    // The children are still ended in the ordinary way without it.
    for (const part of [reaper, reaper.stdin!]) part.on('error', () => undefined);
  }
  reaper.stdin!.write(`${[...running].join(' ')}\n`);
  if (running.size > 0) return;
  reaper.stdin!.end();
  reaper = undefined;
}

/** Runs ffmpeg or ffprobe, with no shell, and yields what it prints. It reads `input` at its own pace. Throws its last complaint if it fails, or what `input` threw. */
export async function* outputOf(
  program: 'ffmpeg' | 'ffprobe',
  options: string[],
  signal: AbortSignal,
  input?: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
) {
  signal.throwIfAborted();
  if (running.size >= MOST_RUNNING) throw new Error(`${MOST_RUNNING} decoders are running already.`);
  const child = spawn(program, ['-v', 'error', ...options], {
    env: { ...process.env, AV_LOG_FORCE_NOCOLOR: '1' },
    killSignal: 'SIGKILL',
    windowsHide: true,
    signal,
  });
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
    running.add(pid);
    tellReaper();
    child.on('exit', () => running.delete(pid) && tellReaper());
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
