import { clsx } from 'clsx';
import { useRef, type CSSProperties, type KeyboardEvent, type PointerEvent } from 'react';
import { useHeld } from './held.ts';
import { clamped, fineStep, snapped } from './numbers.ts';
import styles from './slider.module.css';

export interface SliderProps {
  label: string;
  value: number;
  /** Called while it moves, with one call under way at a time if it gives a promise. */
  onChange: (value: number) => unknown;
  min?: number;
  max?: number;
  /** By default the power of ten that gives at least 100 steps. */
  step?: number;
  /** Where a double click or Backspace puts it. */
  home?: number;
  /** Above 1, the low end gets more of the travel. */
  curve?: number;
  format?: (value: number) => string;
  disabled?: boolean;
  className?: string;
}

export const percent = (level: number) => `${Math.round(level * 100)}%`;

/** A bar that holds its own label and value. Shift makes a drag ten times as fine. */
export function Slider({ label, value, onChange, min = 0, max = 1, home, curve = 1, ...rest }: SliderProps) {
  const { step = fineStep(min, max), disabled, className } = rest;
  const decimals = step.toFixed(10).replace(/0+$/, '').split('.')[1]!.length;
  const { format = (number: number) => number.toFixed(decimals) } = rest;
  const [shown, send] = useHeld(value, onChange);
  const drag = useRef<{ x: number; travel: number; moved: boolean }>(undefined);

  const travel = clamped((shown - min) / (max - min) || 0, 0, 1) ** (1 / curve);

  function set(number: number) {
    const next = clamped(snapped(number, step), min, max);
    if (next !== shown && !disabled) send(next);
  }

  function follow({ clientX, shiftKey, currentTarget }: PointerEvent) {
    if (!drag.current) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    const to = shiftKey
      ? drag.current.travel + (clientX - drag.current.x) / width / 10
      : (clientX - left) / width;
    drag.current = { x: clientX, travel: clamped(to, 0, 1), moved: true };
    set(min + (max - min) * drag.current.travel ** curve);
  }

  function press(event: PointerEvent) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, travel, moved: false };
    // A finger may be about to scroll the page.
    if (event.pointerType !== 'touch') follow(event);
  }

  function onKey(event: KeyboardEvent) {
    const stride = Math.max(step, (max - min) / 10);
    const nudge = event.shiftKey ? step : Math.max(step, (max - min) / 100 / curve ** 2);
    const target = new Map([
      ['ArrowRight', shown + nudge],
      ['ArrowUp', shown + nudge],
      ['ArrowLeft', shown - nudge],
      ['ArrowDown', shown - nudge],
      ['PageUp', shown + stride],
      ['PageDown', shown - stride],
      ['Home', min],
      ['End', max],
      ['Backspace', home ?? shown],
    ]).get(event.key);
    if (target === undefined) return;
    event.preventDefault();
    set(target);
  }

  return (
    <div
      role="slider"
      tabIndex={disabled ? -1 : 0}
      aria-label={label}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={shown}
      aria-valuetext={format(shown)}
      aria-disabled={disabled}
      className={clsx(styles.slider, className)}
      style={{ '--travel': travel } as CSSProperties}
      onPointerDown={press}
      onPointerMove={(event) => {
        if (drag.current && (drag.current.moved || Math.abs(event.clientX - drag.current.x) > 6))
          follow(event);
      }}
      onPointerUp={(event) => drag.current?.moved === false && follow(event)}
      onLostPointerCapture={() => (drag.current = undefined)}
      onDoubleClick={() => home !== undefined && set(home)}
      onKeyDown={onKey}
    >
      <span className="ellipsis">{label}</span>
      <span className="figures">{format(shown)}</span>
    </div>
  );
}
