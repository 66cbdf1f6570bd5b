import { clsx } from 'clsx';
import { Search } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import type { ChoiceProps } from './button.tsx';
import styles from './fields.module.css';
import { useHeld } from './held.ts';
import { notify, reportProblem } from './notices.ts';

interface LabelProps {
  label: string;
  /** The label is left to screen readers, as in a table's cell. */
  bare?: boolean;
  hint?: ReactNode;
  className?: string;
}

/** A label above a control. */
export function Field({ label, bare, hint, className, children }: LabelProps & { children: ReactNode }) {
  return (
    <div className={clsx(styles.field, className)}>
      <label>
        <span className={bare ? styles.unseen : 'muted'}>{label}</span>
        {children}
      </label>
      {hint && <small className="muted">{hint}</small>}
    </div>
  );
}

type InputProps = LabelProps &
  Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
    /** It grows with its lines. Shift+Enter starts a new one, and Enter does what it does in any field. */
    multiline?: boolean;
  };

/** Tells of every keystroke: for a form or a draft. */
export function TextInput({
  label,
  bare,
  hint,
  className,
  onChange,
  multiline,
  ...rest
}: InputProps & {
  value: string;
  onChange: (text: string) => void;
}) {
  if (multiline) {
    const area = rest as ComponentProps<'textarea'>;
    return (
      <Field {...{ label, bare, hint, className }}>
        <textarea
          {...area}
          aria-label={label}
          className={styles.input}
          rows={rest.value.split('\n').length}
          onChange={({ target }) => onChange(target.value)}
          onKeyDown={(event) => {
            const isEnter = event.key === 'Enter';
            if (isEnter && (event.shiftKey || event.nativeEvent.isComposing)) return;
            area.onKeyDown?.(event);
            if (!isEnter) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
      </Field>
    );
  }
  return (
    <Field {...{ label, bare, hint, className }}>
      <input
        className={styles.input}
        autoComplete="off"
        onChange={({ target }) => onChange(target.value)}
        {...rest}
      />
    </Field>
  );
}

const keepFromSubmitting = (event: KeyboardEvent) => event.key === 'Enter' && event.preventDefault();

export function SearchBox(props: { label: string; value: string; onChange: (text: string) => void }) {
  return (
    <div className={styles.search}>
      <Search aria-hidden />
      <TextInput
        type="search"
        bare
        maxLength={200}
        placeholder={props.label}
        onKeyDown={keepFromSubmitting}
        {...props}
      />
    </div>
  );
}

/**
 * Edits a stored text in place: Enter or leaving commits, and Escape gives up. What was typed stays if `onCommit`
 * rejects, and is offered again if someone else changed the value meanwhile.
 */
export function TextField({
  value,
  onCommit,
  ...rest
}: InputProps & { value: string; onCommit: (text: string) => unknown }) {
  const [typed, setTyped] = useState<{ text: string; over: string; sent?: 'waiting' | 'refused' }>();
  const [shown, hold] = useHeld(value, () => {});

  // Not state, as a commit may itself remove the field before it renders again.
  const isTyping = useRef(false);
  const tellOfLoss = useEffectEvent(() => {
    if (isTyping.current && typed && typed.text !== shown)
      notify({
        tone: 'problem',
        text: `${rest.label} went away while you typed, so “${typed.text}” was not saved.`,
      });
  });
  useEffect(() => () => tellOfLoss(), []);

  async function send(text: string) {
    setTyped({ text, over: shown, sent: 'waiting' });
    let refused = false;
    try {
      await onCommit(text);
      hold(text);
    } catch (error) {
      refused = true;
      reportProblem(error);
    }
    setTyped((now) => (now?.sent !== 'waiting' ? now : refused ? { ...now, sent: 'refused' } : undefined));
  }

  function commit(again: boolean) {
    isTyping.current = false;
    if (!typed || typed.sent === 'waiting' || (typed.sent && !again)) return;
    const { text, over } = typed;
    if (text === shown) return setTyped(undefined);
    if (over === shown) return void send(text);
    setTyped(undefined);
    notify({
      tone: 'problem',
      text: `Someone else changed ${rest.label} to “${shown}” while you typed “${text}”.`,
      action: { label: 'Use mine', run: () => void send(text) },
    });
  }

  return (
    <TextInput
      {...rest}
      value={typed?.text ?? shown}
      aria-invalid={typed?.sent === 'refused'}
      onChange={(text) => {
        isTyping.current = true;
        setTyped({ text, over: typed && typed.sent !== 'waiting' ? typed.over : (typed?.text ?? shown) });
      }}
      onBlur={() => commit(false)}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit(true);
        if (event.key !== 'Escape' || !typed) return;
        // A dialog around it stays open, with what its other fields hold.
        event.preventDefault();
        setTyped(undefined);
      }}
    />
  );
}

/** For a press that replaces the fields at once, before the browser has moved the focus out of them. */
export const commitTyping = () => document.querySelector<HTMLElement>('input:focus')?.blur();

type NumberProps = Omit<InputProps, 'min' | 'max'> & {
  value: number | undefined;
  min?: number;
  max?: number;
  integer?: boolean;
  onCommit: (value: number) => unknown;
  /** Allows an empty field. */
  onClear?: () => unknown;
};

/** The same for a number, with a point or a comma. */
export function NumberField({
  value,
  min = -Infinity,
  max = Infinity,
  integer,
  onCommit,
  onClear,
  ...rest
}: NumberProps) {
  function commit(text: string) {
    if (text.trim() === '' && onClear) return onClear();
    const number = Number(integer ? text.trim() || NaN : text.trim().replace(',', '.') || NaN);
    if (Number.isFinite(number) && number >= min && number <= max && (!integer || Number.isInteger(number))) {
      return onCommit(number);
    }
    const range = [min > -Infinity && ` from ${min}`, max < Infinity && ` up to ${max}`]
      .filter(Boolean)
      .join('');
    throw new Error(`${rest.label} must be a ${integer ? 'whole ' : ''}number${range}.`);
  }
  const text = value === undefined ? '' : String(Number(value.toFixed(6)));
  return <TextField inputMode={min >= 0 ? 'decimal' : 'text'} value={text} onCommit={commit} {...rest} />;
}

export function Select<Value>({
  value,
  options,
  onChange,
  disabled,
  ...labels
}: ChoiceProps<Value> & LabelProps & { disabled?: boolean }) {
  const [shown, send] = useHeld(value, onChange);
  const chosen = options.findIndex((option) => option.value === shown);
  return (
    <Field {...labels}>
      <select
        aria-label={labels.label}
        className={styles.input}
        value={chosen}
        disabled={disabled}
        onChange={({ target }) => send(options[Number(target.value)]!.value)}
      >
        {chosen < 0 && (
          <option value={-1} hidden>
            Choose…
          </option>
        )}
        {options.map((option, index) => (
          <option key={index} value={index}>
            {option.label}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Switch({
  label,
  bare,
  checked,
  onChange,
  disabled,
}: Pick<LabelProps, 'label' | 'bare'> & {
  checked: boolean;
  onChange: (checked: boolean) => unknown;
  disabled?: boolean;
}) {
  const [shown, send] = useHeld(checked, onChange);
  return (
    <label className={styles.switch} title={bare ? label : undefined}>
      <input
        type="checkbox"
        role="switch"
        checked={shown}
        disabled={disabled}
        onChange={() => send(!shown)}
      />
      <span className={clsx(bare && styles.unseen)}>{label}</span>
    </label>
  );
}
