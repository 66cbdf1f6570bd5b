import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import styles from './button.module.css';
import { reportProblem } from './notices.ts';

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  tone?: 'plain' | 'primary' | 'quiet' | 'danger';
  /** Makes it a switch. */
  pressed?: boolean;
}

export function Button({ icon: Icon, tone = 'plain', pressed, className, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      aria-pressed={pressed}
      className={clsx(styles.button, styles[tone], className)}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, className, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return (
    <Button
      tone="quiet"
      aria-label={label}
      title={label}
      className={clsx(styles.square, className)}
      {...rest}
    />
  );
}

export interface Option<Value> {
  value: Value;
  label: string;
}

export interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => unknown;
}

/** One of a few, all in sight. If `onChange` rejects, that becomes a notice. */
export function Segmented<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <div role="group" aria-label={label} className={styles.segmented}>
      {options.map((option) => (
        <Button
          key={option.label}
          tone="quiet"
          pressed={option.value === value}
          onClick={() => void Promise.resolve(onChange(option.value)).catch(reportProblem)}
        >
          {option.label}
        </Button>
      ))}
    </div>
  );
}
