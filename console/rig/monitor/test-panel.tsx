import { useState } from 'react';
import { testPatternSchema, type TestPattern } from '../../../engine/commissioning/schema.ts';
import type { Output } from '../../../engine/rig/output-schema.ts';
import { Button, Segmented } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { Callout, Panel } from '../../ui/layout.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { percent, Slider } from '../../ui/slider.tsx';
import { setTest, useTest } from '../calls.ts';
import shared from '../rig.module.css';
import styles from './monitor.module.css';

const PATTERNS = [
  {
    pattern: 'solid',
    label: 'All on',
    shows: 'Every LED has one colour. Look for dead LEDs and voltage drop.',
  },
  { pattern: 'walk', label: 'Walk', shows: 'One LED runs along the wire.' },
  {
    pattern: 'color-order',
    label: 'Colour order',
    shows: 'Each fixture should begin with 1 red, 2 green and 3 blue LEDs.',
  },
  {
    pattern: 'universes',
    label: 'Universes',
    shows: 'From universe 0: red, green, blue, yellow, cyan, magenta, and round again.',
  },
] as const;
const COLORS = Object.entries({ White: 'white', Red: 'red', Green: 'lime', Blue: 'blue' });
const { brightness, color, pixelsPerSecond } = testPatternSchema.parse({ pattern: 'solid' });

type Settings = Pick<TestPattern, 'brightness' | 'color' | 'pixelsPerSecond' | 'output'>;

export function TestPanel({ output }: { output: Output }) {
  const running = useTest();
  const [own, setOwn] = useState<Settings>({ brightness, color, pixelsPerSecond });
  const test = running?.test;
  const settings = test ?? own;
  const shown = PATTERNS.find(({ pattern }) => pattern === test?.pattern);

  async function change(changes: Partial<Settings>, pattern = test?.pattern) {
    const { brightness, color, pixelsPerSecond, output } = settings;
    const next = { brightness, color, pixelsPerSecond, output, ...changes };
    setOwn(next);
    // A test that was started elsewhere goes on covering the same fixtures.
    const { fixture, group, tag } = ('output' in changes ? undefined : test) ?? {};
    if (pattern) await setTest({ ...next, pattern, fixture, group, tag });
  }

  const scopes = [
    { value: undefined, label: 'The whole rig' },
    { value: output.id, label: `Only ${output.name}` },
  ];
  const elsewhere =
    test?.fixture ?? test?.group ?? test?.tag ?? (settings.output !== output.id && settings.output);
  return (
    <Panel
      title="Test pattern"
      className={styles.tests}
      tools={
        test && <Button onClick={() => void setTest({ pattern: 'off' }).catch(reportProblem)}>Stop</Button>
      }
    >
      <div className={shared.pair}>
        {PATTERNS.map(({ pattern, label }) => {
          const on = pattern === test?.pattern;
          return (
            <Button
              key={pattern}
              pressed={on}
              onClick={() =>
                void (on ? setTest({ pattern: 'off' }) : change({}, pattern)).catch(reportProblem)
              }
            >
              {label}
            </Button>
          );
        })}
      </div>
      <Select
        label="On"
        value={elsewhere || settings.output}
        options={elsewhere ? [{ value: elsewhere, label: 'Another part of the rig' }, ...scopes] : scopes}
        onChange={(id) => change({ output: id })}
      />
      <Slider
        label="Brightness"
        value={settings.brightness}
        home={brightness}
        format={percent}
        onChange={(level) => change({ brightness: level })}
      />
      {(test?.pattern === 'solid' || test?.pattern === 'walk') && (
        <Segmented
          label="Colour"
          value={settings.color}
          options={COLORS.map(([label, value]) => ({ label, value }))}
          onChange={(value) => change({ color: value })}
        />
      )}
      {test?.pattern === 'walk' && (
        <Slider
          label="LEDs a second"
          min={1}
          max={testPatternSchema.shape.pixelsPerSecond.unwrap().maxValue!}
          step={1}
          curve={3}
          value={settings.pixelsPerSecond}
          onChange={(speed) => change({ pixelsPerSecond: speed })}
        />
      )}
      {shown && (
        <Callout tone="plain">
          {shown.shows} {running?.lit && `Now LED ${running.lit.pixel} of “${running.lit.fixture}”.`}
        </Callout>
      )}
    </Panel>
  );
}
