import type { CSSProperties } from 'react';
import styles from './meter.module.css';

/** A bar that is filled to a share from 0 to 1. */
export function Meter({ label, share, warn }: { label: string; share: number; warn?: boolean }) {
  const filled = Math.round(100 * Math.min(1, share || 0));
  const style = { '--share': `${filled}%`, '--tone': warn ? 'var(--warn)' : 'var(--live)' } as CSSProperties;
  return (
    <span role="meter" aria-label={label} aria-valuenow={filled} className={styles.meter} style={style} />
  );
}
