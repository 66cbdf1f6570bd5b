import { isColor } from '../../fixture-types/controls.ts';
import type { Attribute, Emitter } from '../../fixture-types/schema.ts';

/** One light of a fixture, in any unit, with y downwards. */
export interface Lamp {
  x: number;
  y: number;
}

/** What a channel acts on: one lamp or a group. Channels on the same lamps share one `Cell` object. */
export interface Cell {
  name?: string;
  lamps: readonly Lamp[];
}

export interface Celled {
  name: string;
  attribute: Attribute;
  cell?: Cell;
}

const MASTER = /\b(master|all|global|total|general|background)\b/i;
const BARE_COLOR = /^((warm|cool|cold) )?[a-z]+( (coarse|intensity|dimmer|leds?|colou?r))?$/i;
const NUMBERED = /\d/;

/**
 * Decides which cells follow the canvas. The smallest coloured ones do, and dimmers with no colour of their own.
 * Gives each channel's emitter, or none for a master.
 */
export function emittersOf(channels: readonly Celled[]): {
  emitters: Emitter[];
  indices: (number | undefined)[];
} {
  const declared = channels.some(({ attribute, cell }) => cell && isColor(attribute));
  const colored = channels.some(({ attribute }) => isColor(attribute));
  const dimmed = channels.some(({ attribute, cell }) => cell && attribute === 'intensity');
  const cells = declared || (dimmed && !colored) ? declaredCells(channels) : repeatedCells(channels, colored);
  const cellsWith = (wanted: (attribute: Attribute) => boolean) => [
    ...new Set(channels.flatMap(({ attribute }, index) => (wanted(attribute) && cells[index]) || [])),
  ];
  const withColor = smallest(cellsWith(isColor));
  const inColor = new Set(withColor.flatMap(({ lamps }) => lamps));
  const plain = cellsWith((attribute) => attribute === 'intensity').filter(({ lamps }) =>
    lamps.every((lamp) => !inColor.has(lamp)),
  );
  const lit = new Set([...withColor, ...smallest(plain)]);
  const inOrder = [...new Set(cells)].filter((cell): cell is Cell => lit.has(cell!));
  const numbers = new Map<Cell | undefined, number>(inOrder.map((cell, index) => [cell, index]));
  const emitters = inOrder.length > 1 ? placed(inOrder) : [{ x: 0.5, y: 0.5 }];
  return { emitters, indices: cells.map((cell) => numbers.get(cell)) };
}

/** Colours outside every cell are masters, unless they are named for a lamp of their own, as Beam Red is. */
function declaredCells(channels: readonly Celled[]): (Cell | undefined)[] {
  const isLoose = ({ name, attribute, cell }: Celled) =>
    !cell && isColor(attribute) && !MASTER.test(name) && !BARE_COLOR.test(name);
  const all = new Set(channels.flatMap(({ cell }) => cell ?? []));
  const loose: Cell = { lamps: [centreOf([...all].map(({ lamps }) => centreOf(lamps)))] };
  return channels.map((channel) => (isLoose(channel) ? loose : channel.cell));
}

/** Many files have Red 1, Red 2… and name no cells. The nth of each colour then makes the nth lamp of a row. */
function repeatedCells(channels: readonly Celled[], colored: boolean): (Cell | undefined)[] {
  const lighting = channels.filter(({ attribute }) =>
    colored ? isColor(attribute) : attribute === 'intensity',
  );
  const numbered = lighting.filter(({ name }) => NUMBERED.test(name)).length > 1;
  const others = lighting.filter(
    ({ name }) => !MASTER.test(name) && (colored || !numbered || NUMBERED.test(name)),
  );
  const own = new Set(others.length > 0 ? others : lighting);
  const counts = new Map<Attribute, number>();
  for (const { attribute } of own) counts.set(attribute, (counts.get(attribute) ?? 0) + 1);
  // A second white beside one red is another LED of the same lamp.
  const length = counts.get('red') ?? Math.max(0, ...counts.values());
  const row = Array.from({ length }, (_, x): Cell => ({ lamps: [{ x, y: 0 }] }));
  const seen = new Map<Attribute, number>();
  return channels.map((channel) => {
    if (!own.has(channel)) return undefined;
    const index = seen.get(channel.attribute) ?? 0;
    seen.set(channel.attribute, index + 1);
    return row[Math.floor((index * length) / counts.get(channel.attribute)!)];
  });
}

/** Those that share no lamp with a smaller one. */
function smallest(cells: Cell[]): Cell[] {
  const least = new Map<Lamp, number>();
  for (const { lamps } of cells) {
    for (const lamp of lamps) least.set(lamp, Math.min(least.get(lamp) ?? Infinity, lamps.length));
  }
  return cells.filter(({ lamps }) => lamps.every((lamp) => least.get(lamp) === lamps.length));
}

function centreOf(lamps: readonly Lamp[]): Lamp {
  const mean = (axis: keyof Lamp) => lamps.reduce((sum, lamp) => sum + lamp[axis], 0) / lamps.length;
  return { x: mean('x'), y: mean('y') };
}

const rounded = (value: number) => Math.round(value * 10_000) / 10_000;

/** Fits the cells into 0 to 1 with half a step of margin, so that those of a grid sit at its cells' centres. */
function placed(cells: Cell[]): Emitter[] {
  const centres = cells.map(({ lamps }) => centreOf(lamps));
  const [x, y] = (['x', 'y'] as const).map((axis) => {
    const values = centres.map((centre) => rounded(centre[axis]));
    const steps = [...new Set(values)].sort((a, b) => a - b);
    const span = steps.at(-1)! - steps[0]! || 1;
    return values.map((value) =>
      rounded((((value - steps[0]!) / span) * (steps.length - 1) + 0.5) / steps.length),
    );
  });
  return cells.map(({ name }, index) => ({ name, x: x![index]!, y: y![index]! }));
}

/** Gives the same cell for the same lamps. `key` must tell one set of lamps from another. */
export class Cells {
  private readonly known = new Map<string, Cell>();

  of(key: string, lamps: readonly Lamp[], name?: string): Cell | undefined {
    if (lamps.length > 0 && !this.known.has(key))
      this.known.set(key, { name: name?.trim().slice(0, 200) || undefined, lamps });
    return this.known.get(key);
  }
}
