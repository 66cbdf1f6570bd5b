import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Modulation, Wire } from '../../../engine/modulation/schema.ts';
import { useRead } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button, IconButton, type Option } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { percent } from '../../ui/slider.tsx';
import styles from './modulation.module.css';
import { ModulatorChoice, ModulatorFields, sharedOptions } from './modulator.tsx';
import { Reach } from './reach.tsx';
import {
  KIND_LABELS,
  nameOfModulator,
  newModulator,
  rewire,
  useModulation,
  wrapsAnother,
  type Kind,
} from './wiring.ts';

const FIRST_KINDS = (Object.keys(KIND_LABELS) as Kind[]).filter((kind) => !wrapsAnother(kind));

const modulatorOf = ({ modulators }: Modulation, { from }: Wire) => modulators.find(({ id }) => id === from)!;

function reachOf({ range, depth, centered }: Wire): string {
  if (depth === undefined) return range ? `, ${range.join(' to ')}` : '';
  return centered
    ? `, ±${percent(Math.abs(depth) / 2)}`
    : `, ${depth < 0 ? '−' : '+'}${percent(Math.abs(depth))}`;
}

export function ModulationSummary({ address }: { address: string }) {
  const graph = useModulation();
  const names = graph?.wires
    .filter(({ to }) => to === address)
    .map((wire) => nameOfModulator(modulatorOf(graph, wire)) + reachOf(wire));
  return <span className={styles.summary}>{names?.join('; ')}</span>;
}

/** The wires to one address, each with its modulator and its reach. */
export function ModulationEditor(props: { address: string; label: string; options?: Option<number>[] }) {
  const { address, label, options } = props;
  const graph = useModulation();
  const range = useRead('get_parameter', { address }).data;
  const [adding, setAdding] = useState(false);
  if (!graph) return null;
  const wires = graph.wires.filter(({ to }) => to === address);
  const shared = sharedOptions(
    graph,
    wires.map(({ from }) => from),
  );
  const isSame = (wire: Wire, other: Wire) => other.to === address && other.from === wire.from;

  function add(source: { modulator: Modulation['modulators'][number] } | { from: string }) {
    setAdding(false);
    // A second one that swept the whole range would hide the first.
    return act('modulate_parameter', {
      address,
      ...source,
      keep: true,
      depth: wires.length > 0 ? 0.25 : undefined,
    });
  }

  function remove(wire: Wire) {
    if (wires.length === 1) return act('remove_modulation', { address });
    return rewire((now) => ({ ...now, wires: now.wires.filter((other) => !isSame(wire, other)) })).catch(
      reportProblem,
    );
  }

  return (
    <div role="group" aria-label={`Modulation of ${label}`} className={styles.editor}>
      {wires.map((wire, index) => (
        <div key={index} className={styles.wire}>
          <div className={styles.line}>
            <ModulatorChoice
              label="Moved by"
              bare
              graph={graph}
              value={wire.from}
              point={(now, from) => ({
                ...now,
                wires: now.wires.map((other) =>
                  isSame(wire, other) ? { ...other, from: String(from) } : other,
                ),
              })}
            />
            <IconButton icon={Trash2} label="Remove this modulation" onClick={() => void remove(wire)} />
          </div>
          <ModulatorFields key={wire.from} graph={graph} modulator={modulatorOf(graph, wire)} />
          {range && <Reach wire={wire} range={range} options={options} />}
        </div>
      ))}
      {wires.length > 0 && !adding ? (
        <Button tone="quiet" icon={Plus} onClick={() => setAdding(true)}>
          Add another
        </Button>
      ) : (
        <div className={styles.kinds}>
          {FIRST_KINDS.map((kind) => (
            <Button key={kind} onClick={() => void add({ modulator: newModulator(kind) })}>
              {KIND_LABELS[kind]}
            </Button>
          ))}
          {shared.length > 0 && (
            <Select
              label="Share a modulator"
              bare
              value=""
              options={[{ value: '', label: 'Or move with another…' }, ...shared]}
              onChange={(from) => from && add({ from })}
            />
          )}
        </div>
      )}
    </div>
  );
}
