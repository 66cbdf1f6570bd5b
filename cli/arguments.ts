import { InvalidArgumentError } from 'commander';
import type { Size } from '../engine/plan/plan.ts';

export const USAGE_MISTAKE = 2;
export const UNREACHABLE = 3;

/** Ends the command with one line and that exit code. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode = USAGE_MISTAKE,
  ) {
    super(message);
  }
}

/** An unset shell variable would otherwise mean the current folder, or every network interface. */
export function notEmpty(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It is empty.');
}

/** The origin of an engine's address, unless it holds more than that and the API's path. */
export function engineOrigin(text: string): string | undefined {
  const address = URL.parse(text);
  if (!address || !/^https?:$/.test(address.protocol)) return undefined;
  return /^\/(api\/v1\/?)?$/.test(address.href.slice(address.origin.length)) ? address.origin : undefined;
}

export function size(text: string): Size {
  const [width = 0, height = 0] = /^(\d{1,4})\s*[x×]\s*(\d{1,4})$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (width > 0 && height > 0) return { width, height };
  throw new InvalidArgumentError('Give a size such as 512x288.');
}

export function decimal(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number such as 2 or 0.5.');
}
