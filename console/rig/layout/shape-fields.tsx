import type { FixtureSummary } from '../../../api/contract/rig-fixtures.ts';
import { shapeLayoutSchemas, type Grid, type Layout } from '../../../engine/rig/layout-schema.ts';
import { NumberField, Select, Switch } from '../../ui/fields.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import shared from '../rig.module.css';
import { WiringPicker } from '../wiring-picker.tsx';

export type Shape = Exclude<Layout, { kind: 'points' }>;

const KINDS = {
  grid: 'Matrix',
  panels: 'Tiled panels',
  strip: 'Strip',
  ring: 'Ring',
  arc: 'Arc',
  polyline: 'Path',
  points: 'Imported points',
};
const OFFERED = ['grid', 'panels', 'strip', 'ring', 'arc'] as const;
const COUNT = limitsOf(shapeLayoutSchemas[0].shape.columns);
const DEGREES = limitsOf(shapeLayoutSchemas[4].shape.sweep);

/** With as many LEDs as before, so that no address changes. */
function asKind(kind: (typeof OFFERED)[number], count: number, last: Shape): Shape {
  if (last.kind === 'grid' && kind === 'panels') {
    const { kind: _kind, ...panel } = last;
    return { ...panel, kind, columns: 1, rows: 1, panel };
  }
  let rows = last.kind === 'panels' ? extentOf(last)[1] : Math.floor(Math.sqrt(count));
  while (count % rows !== 0) rows--;
  const grid: Grid = { columns: count / rows, rows, wiring: 'serpentine', start: 'top-left' };
  if (kind === 'grid') return { kind, ...grid };
  if (kind === 'panels') return { kind, ...grid, columns: 1, rows: 1, panel: grid };
  if (kind === 'arc') return { kind, count, startAngle: -90, sweep: 180 };
  return kind === 'ring' ? { kind, count, startAngle: 0 } : { kind, count };
}

/** How many LEDs lie across and down. */
export function extentOf(shape: Shape): [number, number] {
  if (shape.kind === 'grid') return [shape.columns, shape.rows];
  if (shape.kind === 'panels') return [shape.columns * shape.panel.columns, shape.rows * shape.panel.rows];
  return shape.kind === 'strip' ? [shape.count, 1] : [shape.count / Math.PI, shape.count / Math.PI];
}

function GridFields({
  grid,
  unit,
  change,
}: {
  grid: Grid;
  unit: string;
  change: (changes: Partial<Grid>) => unknown;
}) {
  const units = unit === 'panel' ? 'Panels' : 'LEDs';
  return (
    <>
      <div className={shared.pair}>
        <NumberField
          label={`${units} across`}
          value={grid.columns}
          {...COUNT}
          onCommit={(columns) => change({ columns })}
        />
        <NumberField
          label={`${units} down`}
          value={grid.rows}
          {...COUNT}
          onCommit={(rows) => change({ rows })}
        />
      </div>
      <WiringPicker value={grid} unit={unit} onChange={change} />
    </>
  );
}

interface ShapeProps {
  layout: NonNullable<FixtureSummary['layout']>;
  pixelCount: number;
  /** Is given a function, so that it can change the newest layout. */
  onChange: (change: (last: Shape) => Shape) => unknown;
}

export function ShapeFields({ layout, pixelCount, onChange }: ShapeProps) {
  const set = (changes: object) => onChange((last) => ({ ...last, ...changes }));
  const setPanel = (changes: Partial<Grid>) =>
    onChange((last) => (last.kind === 'panels' ? { ...last, panel: { ...last.panel, ...changes } } : last));
  const kinds = [...new Set([...OFFERED, layout.kind])];
  return (
    <>
      <Select
        label="Shape"
        value={layout.kind}
        options={kinds.map((value) => ({ value, label: KINDS[value] }))}
        onChange={(kind) =>
          kind !== 'points' && kind !== 'polyline' && onChange((last) => asKind(kind, pixelCount, last))
        }
      />
      {layout.kind === 'grid' && <GridFields grid={layout} unit="LED" change={set} />}
      {layout.kind === 'panels' && (
        <>
          <GridFields grid={layout} unit="panel" change={set} />
          <span className="muted">In each panel</span>
          <GridFields grid={layout.panel} unit="LED" change={setPanel} />
        </>
      )}
      {'count' in layout && (
        <div className={shared.pair}>
          <NumberField label="LEDs" value={layout.count} {...COUNT} onCommit={(count) => set({ count })} />
          {'startAngle' in layout && (
            <NumberField
              label="First LED at (°)"
              value={layout.startAngle}
              {...DEGREES}
              onCommit={(startAngle) => set({ startAngle })}
            />
          )}
          {layout.kind === 'arc' && (
            <NumberField
              label="Sweep (°)"
              value={layout.sweep}
              {...DEGREES}
              onCommit={(sweep) => set({ sweep })}
            />
          )}
          {layout.kind === 'ring' && (
            <Switch
              label="Anticlockwise"
              checked={layout.counterclockwise ?? false}
              onChange={(counterclockwise) => set({ counterclockwise })}
            />
          )}
        </div>
      )}
    </>
  );
}
