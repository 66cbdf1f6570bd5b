import { UNIVERSE_CHANNELS } from '../packets/protocol.ts';
import type { ReadOutput } from '../setups/setup.ts';
import type { Network } from './networks.ts';

/** What xLights gives a new controller's universes, and so the best guess without its networks file. */
export const USUAL_UNIVERSE_SIZE = 510;
const LONGEST_CHAIN = 2000;

/** A channel, from 1: absolute, or counted from the start of a controller or of a universe. */
export interface Channel {
  number: number;
  controller?: string;
  host?: string;
  universe?: number;
}

/** Strings that follow each other from one start channel. */
export interface Span {
  start: string;
  channels: number;
}

/** Works out start channels, which may be 17, #2:17, #10.0.0.5:2:17, !Controller:17, >Model:1 or @Model:1. */
export class Channels {
  readonly #known = new Map<string, Channel | undefined>();

  constructor(
    private readonly models: Map<string, Span[]>,
    private readonly networks: Network[] | undefined,
  ) {}

  resolve(start: string, depth = 0): Channel | undefined {
    if (!this.#known.has(start) && depth < LONGEST_CHAIN) {
      // Models that follow each other in a circle find this.
      this.#known.set(start, undefined);
      this.#known.set(start, this.#work(start.trim(), depth));
    }
    return this.#known.get(start);
  }

  /** Nothing if no network that Ledloom can send carries the channel. */
  patchOf(channel: Channel): { output: ReadOutput; universe?: number; address: number } | undefined {
    const { number, controller, host, universe } = channel;
    if (!this.networks) {
      const output = { name: controller, host, universeSize: USUAL_UNIVERSE_SIZE };
      if (universe === undefined) return { output, address: number };
      return { output, ...inUniverses(number - 1, universe, USUAL_UNIVERSE_SIZE) };
    }
    const network = this.networks.find(({ start, end }) => number >= start && number < end);
    if (!network?.protocol) return undefined;
    const output = { name: network.controller, protocol: network.protocol, host: network.host };
    if (network.protocol !== 'ddp') {
      const place = inUniverses(number - network.start, network.universe, network.size);
      return {
        output: {
          ...output,
          universeSize: network.size,
          splitPixels: network.size === UNIVERSE_CHANNELS || undefined,
        },
        ...place,
      };
    }
    return { output, address: network.keepsNumbers ? number : number - network.start + 1 };
  }

  #work(start: string, depth: number): Channel | undefined {
    if (/^[1-9]\d*$/.test(start)) return { number: Number(start) };
    const [, sign, target = '', digits] = /^([#!<>@])(.+):\s*(-?\d+)$/.exec(start) ?? [];
    const number = Number(digits);
    if (sign === '!') return this.#within({ number, controller: target.trim() });
    if (sign === '#') {
      const [, host, universe] = /^(?:(.+):)?(\d+)$/.exec(target) ?? [];
      return universe ? this.#within({ number, host, universe: Number(universe) }) : undefined;
    }
    const spans = this.models.get(target.trim());
    const span = sign === '@' ? spans?.[0] : spans?.at(-1);
    const base = span && this.resolve(span.start, depth + 1);
    return base && { ...base, number: base.number + (sign === '@' ? 0 : span.channels) + number - 1 };
  }

  /** With the networks at hand, every channel becomes absolute. */
  #within(channel: Channel): Channel | undefined {
    if (!this.networks) return channel;
    const { controller, host, universe } = channel;
    for (const network of this.networks) {
      const offset = universe === undefined ? 0 : (universe - network.universe) * network.size;
      const isNamed =
        universe === undefined ? network.controller === controller : !host || network.host === host;
      if (isNamed && offset >= 0 && network.start + offset < network.end) {
        return { number: network.start + offset + channel.number - 1 };
      }
    }
    return undefined;
  }
}

function inUniverses(offset: number, first: number, size: number) {
  return { universe: first + Math.floor(offset / size), address: (offset % size) + 1 };
}
