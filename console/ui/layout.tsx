import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';
import styles from './layout.module.css';
import { explain } from './notices.ts';

interface PanelProps {
  title: string;
  /** Controls beside the title. */
  tools?: ReactNode;
  /** The body has no padding and does not scroll, for a list or picture that fills it. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

/** A titled region. Its body scrolls if the panel is given less height than it needs. */
export function Panel({ title, tools, flush, className, children }: PanelProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className={clsx(styles.panel, className)}>
      <header>
        <h2 id={id} className="ellipsis">
          {title}
        </h2>
        {tools}
      </header>
      <div className={flush ? styles.flush : styles.body}>{children}</div>
    </section>
  );
}

/** Controls side by side, wrapping. */
export function Row({ className, ...rest }: ComponentProps<'div'>) {
  return <div className={clsx(styles.row, className)} {...rest} />;
}

export function Stack({ className, ...rest }: ComponentProps<'div'>) {
  return <div className={clsx(styles.stack, className)} {...rest} />;
}

/** Fields in as many equal columns as fit. */
export function FieldGrid({ className, ...rest }: ComponentProps<'div'>) {
  return <div className={clsx(styles.fields, className)} {...rest} />;
}

/** What is not there yet. The children say what to do next. */
export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}) {
  return (
    <div className={styles.empty}>
      <Icon aria-hidden />
      <h3>{title}</h3>
      {children}
    </div>
  );
}

export type Tone = 'plain' | 'live' | 'warn' | 'danger';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return <span className={clsx(styles.badge, styles[tone])}>{children}</span>;
}

/** A message that stays in its place. */
export function Callout({ tone = 'warn', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <div role={tone === 'danger' ? 'alert' : 'status'} className={clsx(styles.callout, styles[tone])}>
      {children}
    </div>
  );
}

/** Why a read or write failed, if it did. */
export function Problem({ error }: { error: unknown }) {
  if (!error) return null;
  const { text, hint } = explain(error);
  return <Callout tone="danger">{hint ? `${text.replace(/[^.?!]$/, '$&.')} ${hint}` : text}</Callout>;
}
