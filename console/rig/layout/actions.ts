import { useEffect, useEffectEvent, useRef } from 'react';
import type { Box } from '../../../engine/rig/box-schema.ts';
import { act } from '../../link/writes.ts';
import { useShortcuts } from '../../ui/shortcuts.ts';
import { frameAround, moved, resized } from './boxes.ts';
import { reshaper, type Editor } from './gestures.ts';

/** A run of key presses is stored, as one undo step, after this long a rest. */
const REST_MS = 350;
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] } as const;

const idsOf = ({ selection }: Editor) => selection.map(({ id }) => id);

/** The copies lie beside their originals, or else below, or else a little off them. */
export async function duplicate(editor: Editor): Promise<void> {
  const { canvas } = editor.placement;
  const { x, y, width, height } = frameAround(editor.selection.map(({ box }) => box));
  const aside = Math.max(1, Math.round(Math.min(canvas.width, canvas.height) / 16));
  const below = y + 2 * height <= canvas.height ? [0, height] : [aside, aside];
  const offset = x + 2 * width <= canvas.width ? [width, 0] : below;
  const copies = await act('duplicate_fixtures', { fixtures: idsOf(editor), offset });
  if (copies) editor.select(copies.fixtures.map(({ id }) => id));
}

export const remove = (editor: Editor) => act('delete_fixtures', { fixtures: idsOf(editor) });

export function useEditorKeys(editor: Editor): void {
  const { placement, moves, selection, select } = editor;
  const latest = useRef({ timer: 0, store: moves.store });
  useEffect(() => {
    latest.current.store = moves.store;
  });
  const storeNow = useEffectEvent(() => moves.store());
  useEffect(() => () => storeNow(), []);

  const nudge = (change: (frame: Box) => Box) => () => {
    reshaper(moves, selection)(change);
    clearTimeout(latest.current.timer);
    latest.current.timer = setTimeout(() => latest.current.store(), REST_MS);
  };
  const turn = (degrees: number) => nudge((frame) => ({ ...frame, rotation: frame.rotation + degrees }));
  const scale = (pixels: number) =>
    nudge((frame) => {
      const upright = { ...frame, rotation: 0 };
      const share = pixels / Math.max(frame.width, frame.height, 1);
      const by = { x: frame.width * share, y: frame.height * share };
      return { ...resized(upright, { x: 1, y: 1 }, by, Number), rotation: frame.rotation };
    });
  const onSelection: Record<string, () => unknown> = {
    '[': turn(-15),
    ']': turn(15),
    ',': scale(-1),
    '.': scale(1),
    escape: () => select([]),
    delete: () => remove(editor),
    backspace: () => remove(editor),
    'mod+d': () => duplicate(editor),
  };
  for (const [key, [x, y]] of Object.entries(ARROWS)) {
    onSelection[key] = nudge((frame) => moved(frame, { x, y }, Number));
    onSelection[`shift+${key}`] = nudge((frame) => moved(frame, { x: 10 * x, y: 10 * y }, Number));
  }
  useShortcuts({
    'mod+a': () => select(placement.fixtures.map(({ id }) => id)),
    ...(selection.length > 0 && onSelection),
  });
}
