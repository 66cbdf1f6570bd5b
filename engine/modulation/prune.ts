import type { Look } from '../looks/schema.ts';
import { partsOf } from '../parameters/address.ts';
import { feeding } from './graph.ts';
import type { Modulation, Wire } from './schema.ts';

/** A look without modulators has no such field, so that equal looks compare equal. */
export function withModulation({ modulation: _, ...look }: Look, modulation: Modulation | undefined): Look {
  return modulation?.modulators.length ? { ...look, modulation } : look;
}

/** Takes out some wires, and the modulators that served only them. */
export function withoutWires(modulation: Modulation, goes: (wire: Wire) => boolean): Modulation {
  const gone = modulation.wires.filter(goes);
  if (gone.length === 0) return modulation;
  const { modulators } = modulation;
  const wires = modulation.wires.filter((wire) => !gone.includes(wire));
  const served = new Set(feeding(modulators, gone.map(sourceOf)));
  const others = modulators.filter((modulator) => !served.has(modulator)).map(({ id }) => id);
  const needed = new Set(feeding(modulators, [...wires.map(sourceOf), ...others]));
  return { modulators: modulators.filter((modulator) => needed.has(modulator)), wires };
}

const sourceOf = ({ from }: Wire) => from;

/**
 * `look` without the wires to stages that it lacks. Given the look that it was made from, also without those to
 * the parameters of a stage that now has another shader.
 */
export function dropLooseWires(look: Look, before = look): Look {
  if (!look.modulation) return look;
  const paths = pathsOf(look);
  const earlier = pathsOf(before);
  const modulation = withoutWires(look.modulation, ({ to }) => {
    const [root, id, name] = partsOf(to);
    if (root !== 'source' && root !== 'effect' && root !== 'layer') return false;
    const key = root === 'source' ? root : `${root} ${id}`;
    const switched = earlier.has(key) && earlier.get(key) !== paths.get(key);
    return !paths.has(key) || (switched && !(root === 'layer' && name === 'opacity'));
  });
  return modulation === look.modulation ? look : withModulation(look, modulation);
}

function pathsOf(look: Look): Map<string, string> {
  const paths = new Map<string, string>(look.source && [['source', look.source.path]]);
  for (const { id, path } of look.layers) paths.set(`layer ${id}`, path);
  for (const { effects } of [look, ...look.layers])
    for (const { id, path } of effects) paths.set(`effect ${id}`, path);
  return paths;
}
