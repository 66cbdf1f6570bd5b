// Faults for an engine that was started with `node ...INJECTABLE dist/cli/main.js serve`. Linux only.
//
//   await injectFault(engine.pid, 'kill', 'output');
//   await injectFault(engine.pid, 'hang', 'render');
//   killChildren(engine.pid, 'ffmpeg');
import { readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../../../engine/package.ts';
import { type Order, socketOf } from './orders.ts';

export const INJECTABLE = ['--import', pathToFileURL(packagePath('dist/bench/soak/inject/preload.js')).href];

/** Hits the newest thread of that name, and throws if there is none. */
export async function injectFault(enginePid: number, ...order: Order): Promise<void> {
  const complaint = await text(connect(socketOf(enginePid)).end(JSON.stringify(order)));
  if (complaint) throw new Error(complaint);
}

const COMMAND_LINES = {
  ffmpeg: /^ffmpeg\0/,
  backstage: /backstage\/child\.js/,
  mcp: /mcp\/child-main\.js/,
};
export type ChildName = keyof typeof COMMAND_LINES;

/** The ids of the engine's own living children of that kind. */
export function childrenOf(enginePid: number, name: ChildName): number[] {
  const isWanted = (pid: string) => {
    try {
      const parent = /PPid:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1];
      const commandLine = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      return Number(parent) === enginePid && COMMAND_LINES[name].test(commandLine);
    } catch {
      // It has just ended.
      return false;
    }
  };
  return readdirSync('/proc')
    .filter((entry) => /^\d+$/.test(entry) && isWanted(entry))
    .map(Number);
}

/** Gives the ids of those that it killed, and throws if there are none. */
export function killChildren(enginePid: number, name: ChildName): number[] {
  const pids = childrenOf(enginePid, name);
  if (pids.length === 0) throw new Error(`The engine has no ${name} process.`);
  for (const pid of pids) process.kill(pid, 'SIGKILL');
  return pids;
}
