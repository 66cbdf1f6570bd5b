import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import styles from './disclosure.module.css';
import { Stack } from './layout.tsx';

/** Fields that are seldom needed. `open` is only how it starts. */
export function Disclosure({
  title = 'More',
  open,
  children,
}: {
  title?: string;
  open?: boolean;
  children: ReactNode;
}) {
  const [startsOpen] = useState(open);
  return (
    <details open={startsOpen} className={styles.disclosure}>
      <summary>
        <ChevronRight aria-hidden /> {title}
      </summary>
      <Stack>{children}</Stack>
    </details>
  );
}
