import { Minus, Plus } from 'lucide-react';
import { useRead } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { NumberField, Select, TextField } from '../../ui/fields.tsx';
import { useHeld } from '../../ui/held.ts';
import { Callout } from '../../ui/layout.tsx';
import { percent, Slider } from '../../ui/slider.tsx';
import { optionsOf } from '../../ui/words.ts';
import { Learn } from './learn.tsx';
import styles from './modulation.module.css';
import { addressPart } from './wiring.ts';

type Setter = (value: unknown) => Promise<unknown>;

export function Period({ value, set }: { value: { beats: number } | { seconds: number }; set: Setter }) {
  const [shown, send] = useHeld(value, set);
  const [unit, length] = 'beats' in shown ? ['beats', shown.beats] : ['seconds', shown.seconds];
  const period = (number: number, of = unit) => (of === 'beats' ? { beats: number } : { seconds: number });
  return (
    <div className={styles.period}>
      <NumberField label="Period" bare min={0} value={length} onCommit={(number) => set(period(number))} />
      <Select
        label="Unit"
        bare
        value={unit}
        options={optionsOf(['beats', 'seconds'])}
        onChange={(of) => set(period(length, of))}
      />
      <Button title="Half as long" onClick={() => send(period(length / 2))}>
        ÷2
      </Button>
      <Button title="Twice as long" onClick={() => send(period(length * 2))}>
        ×2
      </Button>
    </div>
  );
}

export function Steps({ values, set }: { values: number[]; set: Setter }) {
  const [shown, send] = useHeld(values, set);
  return (
    <div className={styles.steps}>
      {shown.map((value, index) => (
        <Slider
          key={index}
          label={`Step ${index + 1}`}
          value={value}
          format={percent}
          onChange={(level) => send(shown.with(index, level))}
        />
      ))}
      <div>
        <IconButton
          icon={Minus}
          label="One step fewer"
          disabled={shown.length === 1}
          onClick={() => send(shown.slice(0, -1))}
        />
        <IconButton icon={Plus} label="One step more" onClick={() => send([...shown, 0])} />
      </div>
    </div>
  );
}

/** A control value: one knob that every cue can put to another use. */
export function Knob({ name, rename }: { name: string; rename: Setter }) {
  const address = `control/${addressPart(name)}`;
  const level = useRead('get_parameter', { address }).data?.value ?? 0;
  return (
    <>
      <TextField label="Knob name" hint="Cues leave a knob where it is" value={name} onCommit={rename} />
      <div className={styles.line}>
        <Slider
          label={name}
          value={level}
          format={percent}
          onChange={(value) => write('set_control_value', { name, value })}
        />
        <Learn label={name} action={{ kind: 'parameter', address }} />
      </div>
    </>
  );
}

/** Why an audio modulator lies still, if it does. */
export function AudioState() {
  const audio = useRead('get_audio', { bands: 0 }, { also: ['settings'], everyMs: 1000 }).data;
  if (audio?.problem) return <Callout>Nothing is heard: {audio.problem}</Callout>;
  if (audio?.state !== 'off') return null;
  return (
    <div className={styles.line}>
      <span className={styles.warning}>The audio input is off.</span>
      <Button onClick={() => void act('update_settings', { audio: { enabled: true } })}>Switch it on</Button>
    </div>
  );
}
