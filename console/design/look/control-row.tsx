import { Activity } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLive } from '../../link/connection.ts';
import { write } from '../../link/writes.ts';
import { IconButton, type Option } from '../../ui/button.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Slider, type SliderProps } from '../../ui/slider.tsx';
import styles from './controls.module.css';
import { Learn } from './learn.tsx';
import { nameOfTrigger, useMappings } from './mappings.ts';
import { ModulationEditor, ModulationSummary } from './modulation.tsx';

interface RowProps {
  address: string;
  label: string;
  description?: string;
  /** A menu's, for the ends of a modulation's range. */
  options?: Option<number>[];
}

/** The control of one number, with what moves it besides the hand: modulators, and MIDI or OSC. */
export function ControlRow({
  address,
  label,
  description,
  options,
  children,
}: RowProps & { children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const modulated = useLive((live) => live.modulated?.includes(address) ?? false);
  const action = { kind: 'parameter', address } as const;
  const mappings = useMappings(action);
  return (
    <div className={styles.row} data-modulated={modulated || undefined}>
      <div title={description}>{children}</div>
      <IconButton
        icon={Activity}
        label={`Modulate ${label}`}
        className={styles.modulate}
        pressed={modulated}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      <Learn label={label} action={action} className={styles.learn} />
      {((modulated && !open) || mappings.length > 0) && (
        <small className="ellipsis">
          {modulated && !open && <ModulationSummary address={address} />}
          {mappings.map(({ id, trigger }) => (
            <span key={id}>{nameOfTrigger(trigger)}</span>
          ))}
        </small>
      )}
      {open && <ModulationEditor address={address} label={label} options={options} />}
    </div>
  );
}

export function NumberRow({ address, description, ...slider }: RowProps & Omit<SliderProps, 'onChange'>) {
  return (
    <ControlRow address={address} label={slider.label} description={description}>
      <Slider {...slider} onChange={(value) => write('set_parameter', { address, value })} />
    </ControlRow>
  );
}

export function SwitchRow({ checked, ...row }: RowProps & { checked: boolean }) {
  const { address, label } = row;
  return (
    <ControlRow {...row}>
      <div className={styles.toggle}>
        <Switch
          label={label}
          checked={checked}
          onChange={(on) => write('set_parameter', { address, value: Number(on) })}
        />
      </div>
    </ControlRow>
  );
}
