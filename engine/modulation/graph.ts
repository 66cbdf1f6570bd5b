import { invalidField } from '../refusal.ts';
import { checkDistinct } from '../show/lists.ts';
import type { Modulation, Modulator } from './schema.ts';

/** Each a constant or a modulator's id. */
export function inputsOf(modulator: Modulator): (number | string)[] {
  if ('rate' in modulator) return [modulator.rate];
  if (modulator.kind === 'envelope') return [modulator.gate];
  if (modulator.kind === 'smooth') return [modulator.input];
  return modulator.kind === 'math' ? [modulator.a, modulator.b] : [];
}

/** The modulators with these ids and all that feed them, each after its inputs. */
export function feeding(modulators: readonly Modulator[], ids: readonly string[], field = 'modulators') {
  const byId = new Map(modulators.map((modulator) => [modulator.id, modulator]));
  const ordered = new Set<Modulator>();
  const path: string[] = [];
  const visit = (id: string) => {
    const modulator = byId.get(id);
    if (!modulator) throw unknownId(field, `"${path.at(-1)}" reads`, id);
    if (ordered.has(modulator)) return;
    if (path.includes(id)) {
      const cycle = [...path.slice(path.indexOf(id)), id].map((each) => `"${each}"`).join(' reads ');
      throw invalidField(field, `these form a cycle: ${cycle}`, 'Replace one of those inputs with a number.');
    }
    path.push(id);
    for (const input of inputsOf(modulator)) if (typeof input === 'string') visit(input);
    path.pop();
    ordered.add(modulator);
  };
  ids.forEach(visit);
  return [...ordered];
}

function unknownId(field: string, reader: string, id: string) {
  return invalidField(
    field,
    `${reader} "${id}", which no modulator has as its id`,
    'Add it, or correct the id.',
  );
}

/** Refuses ids that repeat or lead nowhere, and cycles. `at` is where it stands, such as "contents.modulation.". */
export function checkGraph({ modulators, wires }: Modulation, at = ''): void {
  checkDistinct(modulators, ({ id }) => id, `${at}modulators`, 'id');
  const ids = modulators.map(({ id }) => id);
  feeding(modulators, ids, `${at}modulators`);
  wires.forEach(({ from }, i) => {
    if (!ids.includes(from)) throw unknownId(`${at}wires.${i}.from`, 'the wire comes from', from);
  });
}
