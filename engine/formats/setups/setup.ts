import { Refusal } from '../../refusal.ts';
import type { ProtocolName } from '../../rig/output-schema.ts';
import { MAX_LAYOUT_POINTS } from '../../rig/points-schema.ts';
import { MAX_FIXTURES } from '../../rig/schema.ts';

/** What a file says of a fixture's type. With nothing said, it is an RGB pixel. */
export interface ReadType {
  /** An index into the file's own types. */
  own?: number;
  /** A type's id or name, or a pixel's colours in order, such as GRB. */
  name?: string;
  manufacturer?: string;
  mode?: string;
  order?: string;
  /** All the channels of the fixture. */
  footprint?: number;
}

/** A fixture as its file describes it, before it has a place in the rig. */
export interface ReadFixture {
  name: string;
  /** Where it is in the file, if its name does not tell, such as "Row 7". */
  source?: string;
  type: ReadType;
  pixels?: number;
  /** x (right), y (down) and z (away) of each LED in wire order. NaN marks one that only takes an address. */
  points?: Float64Array;
  /** Without `points`: the centre, in the same directions. */
  position?: Vector;
  /** The direction of its own x. A file that gives it is in metres, so the type's size applies. */
  axis?: Vector;
  width?: number;
  height?: number;
  /** Fixtures with the same space share their coordinates, and are fitted to the canvas together. */
  space?: string;
  /** An index into the file's outputs. */
  output?: number;
  /** As on the wire. */
  universe?: number;
  /** Absolute where there is no universe. `next` is for files that are maps and know no addresses. */
  address?: number | 'next';
  /** Why the address is ambiguous, unless its output turns out to have no universes. */
  onlyDdp?: string;
  /** Without an address: the cause, if it is not simply that the file has none. */
  whyUnpatched?: string;
  groups?: string[];
  tags?: string[];
}

export type Vector = [x: number, y: number, z: number];

export interface ReadOutput {
  /** From a patch sheet, where two outputs may have one name. */
  id?: string;
  name?: string;
  protocol?: ProtocolName;
  host?: string;
  port?: number;
  splitPixels?: boolean;
  /** The universe of absolute address 1. By default the protocol's first. */
  firstUniverse?: number;
  /** The channels after which the file's program continues a fixture in the next universe. */
  universeSize?: number;
}

export interface SetupDetails {
  outputs?: ReadOutput[];
  /** For outputs whose protocol the file does not state. By default sACN. */
  usualProtocol?: ProtocolName;
  /** Left, top, right and bottom of what is fitted to the canvas. By default, just the fixtures. */
  frame?: [number, number, number, number] | 'canvas';
  /** The file may as well be a floor plan as a wall, so it is viewed from where it spreads out more. */
  mayBePlan?: boolean;
  /** What was decided on the user's behalf, or needs doing elsewhere. */
  notes?: string[];
}

/** Called before anything is allocated, as a few bytes of a file can ask for any number of LEDs. */
export function checkSize(fixtures: number, leds: number): void {
  if (fixtures <= MAX_FIXTURES && leds <= MAX_LAYOUT_POINTS) return;
  const limit = fixtures > MAX_FIXTURES ? `${MAX_FIXTURES} fixtures` : `${MAX_LAYOUT_POINTS} LEDs`;
  throw new Refusal('LIMIT_EXCEEDED', `The file holds over ${limit}.`, 'Import a smaller part of it.');
}

/** Collects a file's outputs, each once, and gives their indices. */
export class OutputList {
  readonly outputs: ReadOutput[] = [];
  readonly #indices = new Map<string, number>();

  indexOf(output: ReadOutput): number {
    const key = JSON.stringify(output);
    if (!this.#indices.has(key)) this.#indices.set(key, this.outputs.push(output) - 1);
    return this.#indices.get(key)!;
  }
}

const PROTOCOL_NAMES: [RegExp, ProtocolName][] = [
  [/^art.?net\b/i, 'artnet'],
  [/^(s.?acn|e.?1\.?31)\b/i, 'sacn'],
  [/^ddp$/i, 'ddp'],
];

export function protocolNamed(text = ''): ProtocolName | undefined {
  return PROTOCOL_NAMES.find(([pattern]) => pattern.test(text))?.[1];
}
