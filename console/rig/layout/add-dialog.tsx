import { useState } from 'react';
import { useList } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { NumberField, TextInput } from '../../ui/fields.tsx';
import { freshName } from '../../ui/words.ts';
import { idFrom, step } from '../calls.ts';
import { OutputSelect } from '../parts.tsx';
import shared from '../rig.module.css';
import { centredRegion } from './boxes.ts';
import type { Placement } from './placement.ts';
import { extentOf, ShapeFields, type Shape } from './shape-fields.tsx';
import { TypePicker, useType } from './type-picker.tsx';

const MOST_AT_ONCE = 1000;
const FIRST_SHAPE: Shape = { kind: 'grid', columns: 16, rows: 16, wiring: 'serpentine', start: 'top-left' };

/** Rows of `count` regions in the middle of the canvas. */
function regionsFor(count: number, aspect: number, canvas: Placement['canvas']) {
  const columns = Math.min(count, Math.ceil(Math.sqrt((count * canvas.width) / canvas.height / aspect)));
  const rows = Math.ceil(count / columns);
  const all = centredRegion((aspect * columns) / rows, canvas, count > 1 ? 0.8 : 0.5);
  const [width, height] = [all.width / columns, all.height / rows];
  return Array.from({ length: count }, (_, at) => {
    return { x: all.x + (at % columns) * width, y: all.y + Math.floor(at / columns) * height, width, height };
  });
}

interface AddProps {
  placement: Placement;
  onAdded: (ids: string[]) => void;
  onClose: () => void;
}

export function AddFixtureDialog({ placement, onAdded, onClose }: AddProps) {
  const outputs = useList('list_dmx_outputs').data ?? [];
  const [kind, setKind] = useState<{ type: string; mode?: string }>({ type: 'generic/rgb-pixel' });
  const [shape, setShape] = useState(FIRST_SHAPE);
  const [name, setName] = useState('');
  const [count, setCount] = useState(1);
  const [output, setOutput] = useState<string>();
  const type = useType(kind.type);
  const [across, down] = extentOf(shape);
  const usualName = type?.pixel ? 'Pixels' : (type?.name ?? '');

  async function add() {
    const { emitters } = type!.modes.find((each) => each.name === kind.mode) ?? type!.modes[0]!;
    const spots = (axis: 'x' | 'y') => new Set(emitters.map((emitter) => emitter[axis])).size || 1;
    const aspect = type!.pixel ? across / down : spots('x') / spots('y');
    const taken: { name: string }[] = [...placement.fixtures];
    const fixtures = regionsFor(count, aspect, placement.canvas).map((region) => {
      const fixture = { ...kind, name: freshName(name.trim() || usualName, taken), region };
      taken.push(fixture);
      return type!.pixel ? { ...fixture, layout: shape } : fixture;
    });
    const operations: ReturnType<typeof step>[] = [step('create_fixtures', { fixtures })];
    const ids = fixtures.map((_, at) => idFrom(`0.fixtures.${at}.id`));
    if (output) operations.push(step('update_patch', { changes: [{ fixtures: ids, output }] }));
    const { results } = await write('batch', { operations });
    onAdded((results[0] as { fixtures: { id: string }[] }).fixtures.map(({ id }) => id));
  }

  return (
    <Dialog
      title="Add fixtures"
      onClose={onClose}
      submit={{ label: 'Add', run: add, disabled: type?.id !== kind.type }}
    >
      <div className={shared.pair}>
        <TextInput label="Name" placeholder={usualName} value={name} onChange={setName} />
        <NumberField label="How many" value={count} integer min={1} max={MOST_AT_ONCE} onCommit={setCount} />
      </div>
      <TypePicker
        type={kind.type}
        mode={kind.mode}
        onChange={(changes) => setKind({ type: kind.type, ...changes })}
      />
      {type?.pixel && (
        <ShapeFields
          layout={shape}
          pixelCount={'count' in shape ? shape.count : across * down}
          onChange={setShape}
        />
      )}
      {outputs.length > 0 && (
        <OutputSelect
          label="Patch to"
          none="Nothing yet"
          hint="They take the next free addresses."
          outputs={outputs}
          value={output}
          onChange={setOutput}
        />
      )}
    </Dialog>
  );
}
