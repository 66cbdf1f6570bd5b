import { formatHex, formatHex8, rgb } from 'culori';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { useLive } from '../../link/connection.ts';
import { IconButton } from '../../ui/button.tsx';
import { useHeld } from '../../ui/held.ts';
import { percent } from '../../ui/slider.tsx';
import { NumberRow } from './control-row.tsx';
import styles from './controls.module.css';

interface ColorProps {
  address: string;
  label: string;
  description?: string;
  value: string;
  set: (value: string) => Promise<unknown>;
}

/** A picker, over a row for each channel, which is what modulators and controllers move. */
export function ColorControl({ address, label, description, value, set }: ColorProps) {
  const [shown, send] = useHeld(value, set);
  const modulated = useLive(
    (live) => live.modulated?.some((each) => each.startsWith(`${address}/`)) ?? false,
  );
  const [unfolded, setUnfolded] = useState<boolean>();
  const open = unfolded ?? modulated;
  const color = rgb(shown.trim().toLowerCase())!;
  const { r: red = 0, g: green = 0, b: blue = 0, alpha = 1 } = color;

  // Whoever picks a colour wants to see it, so one that was wholly transparent becomes opaque.
  const pick = (hex: string) => send(alpha > 0 && alpha < 1 ? formatHex8({ ...rgb(hex)!, alpha }) : hex);

  return (
    <>
      <div className={styles.row}>
        <label className={styles.color} title={description}>
          <span className="ellipsis">{label}</span>
          <span className={styles.chip} style={{ color: formatHex8(color) }} />
          <input type="color" value={formatHex(color)} onChange={({ target }) => pick(target.value)} />
        </label>
        <IconButton
          icon={open ? ChevronDown : ChevronRight}
          label={`Channels of ${label}`}
          aria-expanded={open}
          onClick={() => setUnfolded(!open)}
        />
      </div>
      {open && (
        <div className={styles.channels}>
          {Object.entries({ red, green, blue, alpha }).map(([channel, level]) => (
            <NumberRow
              key={channel}
              address={`${address}/${channel}`}
              label={`${label} ${channel}`}
              value={level}
              format={percent}
            />
          ))}
        </div>
      )}
    </>
  );
}
