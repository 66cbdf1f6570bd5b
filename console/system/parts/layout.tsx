import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './parts.module.css';

/** Two columns, the first wider unless `even`. A narrow screen has one above the other. */
export function Columns({ even, children }: { even?: boolean; children: ReactNode }) {
  return <div className={clsx(styles.columns, even && styles.even)}>{children}</div>;
}

export function Column({ children }: { children: ReactNode }) {
  return <div className={styles.column}>{children}</div>;
}

/** A sentence in a flush panel. */
export function Note({ children }: { children: ReactNode }) {
  return <p className={styles.note}>{children}</p>;
}
