import { writeFile } from 'node:fs';
import { Socket } from 'node:net';
import { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LogEntry } from '../api/contract/monitor.ts';
import { printable } from './print.ts';

export type LogFormat = 'text' | 'json';

/** Past this, a reader that has stalled loses lines. */
const MOST_WAITING_BYTES = 1 << 20;
const FLUSH_MS = 500;

/** Prints the log without ever waiting for whoever reads it. */
export function createLogOutput(format: LogFormat) {
  const [out, error] = [neverBlocking(process.stdout), neverBlocking(process.stderr)];
  return {
    write: (entry: LogEntry): void => {
      const stream = format === 'json' || entry.level === 'info' ? out : error;
      if (stream.writableLength < MOST_WAITING_BYTES)
        stream.write(`${format === 'json' ? jsonOf(entry) : textOf(entry)}\n`);
    },
    async flush(): Promise<void> {
      const written = [out, error].map((stream) => new Promise((done) => stream.write('', done)));
      await Promise.race([Promise.all(written), sleep(FLUSH_MS)]);
    },
  };
}

/** Node writes to a terminal or a file on the calling thread, where Ctrl+S or a slow disk would stop the API. */
function neverBlocking(stream: Writable & { fd: number; isTTY?: boolean }): Writable {
  // A closed terminal or pipe, or a full disk, must not end the show.
  stream.on('error', () => {});
  const { fd, isTTY } = stream;
  if (stream instanceof Socket && !isTTY) return stream;
  return new Writable({ write: (line: Buffer, _encoding, done) => writeFile(fd, line, () => done()) });
}

function jsonOf({ time, level, event, message, fields }: LogEntry): string {
  return JSON.stringify({ time, level, event, message, ...fields });
}

/** In local time. Further lines are indented, so that none can pass for an entry. */
function textOf({ time, level, message, fields }: LogEntry): string {
  const date = new Date(time);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString();
  const times = fields.times ? ` (${fields.times} times)` : '';
  const lines = `${message}${times}`.split('\n').map(printable);
  return `${local.slice(0, 19).replace('T', ' ')} ${level.padEnd(7)} ${lines.join('\n    ')}`;
}
