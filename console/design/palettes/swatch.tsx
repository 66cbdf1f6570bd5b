import { clsx } from 'clsx';
import styles from './swatch.module.css';

/** A palette's gradient, evenly spaced and in OKLab, as the engine blends it. It is as wide as its box. */
export function Swatch({ colors, className }: { colors: readonly string[]; className?: string }) {
  const backgroundImage = `linear-gradient(to right in oklab, ${colors.join(', ')})`;
  return <span aria-hidden className={clsx(styles.swatch, className)} style={{ backgroundImage }} />;
}
