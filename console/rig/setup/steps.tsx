import { canvasSchema, patchSchema } from '../../../engine/rig/schema.ts';
import { Button, Segmented } from '../../ui/button.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { Stack } from '../../ui/layout.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { counted } from '../../ui/words.ts';
import { ControllerFields, usePresets } from '../outputs/controller-fields.tsx';
import { Discovery } from '../outputs/discovery.tsx';
import shared from '../rig.module.css';
import type { Choices } from './plan.ts';
import styles from './setup.module.css';

const COMMON_SIZES = [
  [8, 8],
  [16, 16],
  [32, 8],
  [32, 32],
  [64, 32],
] as const;

interface StepProps {
  choices: Choices;
  choose: (changes: Partial<Choices>) => void;
}

export function SizeStep({ choices, choose, others }: StepProps & { others: number }) {
  const { columns, rows, order, replace } = choices;
  const side = limitsOf(canvasSchema.shape.width);
  return (
    <>
      <div className={shared.pair}>
        <NumberField
          label="LEDs across"
          value={columns}
          {...side}
          onCommit={(columns) => choose({ columns })}
        />
        <NumberField label="LEDs down" value={rows} {...side} onCommit={(rows) => choose({ rows })} />
      </div>
      <div role="group" aria-label="Common sizes" className={styles.sizes}>
        {COMMON_SIZES.map(([across, down]) => (
          <Button
            key={`${across} ${down}`}
            pressed={across === columns && down === rows}
            onClick={() => choose({ columns: across, rows: down })}
          >
            {across} × {down}
          </Button>
        ))}
        <Button pressed={rows === 1} onClick={() => choose({ columns: 60, rows: 1 })}>
          Strip
        </Button>
      </div>
      <Segmented
        label="Colours of an LED"
        value={order.includes('W')}
        options={[
          { value: false, label: 'RGB' },
          { value: true, label: 'RGB and white' },
        ]}
        onChange={(white) => choose({ order: white ? 'RGBW' : 'RGB' })}
      />
      {others > 0 && (
        <Stack style={{ gap: 4 }}>
          <span className="muted">The rig has {counted(others, 'fixture')} already</span>
          <Segmented
            label="The fixtures that are there"
            value={replace}
            options={[
              { value: true, label: others > 1 ? 'Replace them' : 'Replace it' },
              { value: false, label: others > 1 ? 'Add to them' : 'Add to it' },
            ]}
            onChange={(value) => choose({ replace: value })}
          />
        </Stack>
      )}
      <svg aria-hidden viewBox={`0 0 ${columns} ${rows}`} className={styles.panel}>
        <pattern id="led" width={1} height={1} patternUnits="userSpaceOnUse">
          <circle cx={0.5} cy={0.5} r={0.3} fill="currentColor" />
        </pattern>
        <rect width={columns} height={rows} fill="url(#led)" opacity={0.6} />
      </svg>
      <p className="muted">
        {counted(columns * rows, 'LED')}.{' '}
        {others > 0 && !replace
          ? 'The canvas keeps its size.'
          : `The canvas becomes ${columns} × ${rows} to match.`}
      </p>
    </>
  );
}

export function ControllerStep({ choices, choose }: StepProps) {
  const protocol = usePresets().find(({ id }) => id === choices.preset)?.settings.protocol;
  return (
    <>
      <ControllerFields value={choices} onChange={choose} />
      {protocol && protocol !== 'ddp' && (
        <OptionalNumber
          label="First universe"
          placeholder="The first that is free"
          schema={patchSchema.shape.universe.unwrap()}
          value={choices.universe}
          onChange={(universe) => choose({ universe })}
        />
      )}
      <Stack style={{ gap: 6 }}>
        <span className="muted">Or find an Art-Net node</span>
        <Discovery
          isPicked={({ host }) => protocol === 'artnet' && host === choices.address}
          onPick={({ host, outputUniverses }) =>
            choose({ preset: 'artnet-node', address: host, universe: outputUniverses[0] })
          }
        />
      </Stack>
    </>
  );
}
