import { useEffect, useEffectEvent } from 'react';

const TYPING = 'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]';

/** Such as `b`, `space`, `shift+space`, `arrowup` or `mod+z`, where `mod` is Ctrl or ⌘. */
function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // Where a symbol needs Shift depends on the keyboard.
  const shift = shiftKey && /^([a-z ]|\w{2,})$/i.test(key);
  const name = key === ' ' ? 'space' : key.toLowerCase();
  return [(ctrlKey || metaKey) && 'mod', altKey && 'alt', shift && 'shift', name].filter(Boolean).join('+');
}

let reachedByTab = false;
addEventListener('keydown', ({ key }) => (reachedByTab ||= key === 'Tab'));
addEventListener('pointerdown', () => (reachedByTab = false));

/**
 * Keys that work while the caller is mounted, except while typing or in a dialog. Only arrows repeat. Space presses
 * a button that was reached by Tab, and is a shortcut after a click.
 */
export function useShortcuts(actions: Record<string, () => unknown>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.defaultPrevented || target.closest(TYPING) || document.querySelector('dialog[open]')) return;
    const action = actions[chordOf(event)];
    if (!action) return;
    if (event.key === ' ' && reachedByTab && target.closest('button, input, summary')) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith('Arrow')) action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
