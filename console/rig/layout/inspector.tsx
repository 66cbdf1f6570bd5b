import { Copy, FlipHorizontal2, FlipVertical2, RotateCw, Trash2, X } from 'lucide-react';
import { useState } from 'react';
import type { Box } from '../../../engine/rig/box-schema.ts';
import { canvasSchema, type Canvas } from '../../../engine/rig/schema.ts';
import { write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { Panel, Row } from '../../ui/layout.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { counted } from '../../ui/words.ts';
import { AutoPatchDialog } from '../patch/auto-patch-dialog.tsx';
import shared from '../rig.module.css';
import { duplicate, remove } from './actions.ts';
import { frameAround } from './boxes.ts';
import { SharedColor } from './color-fields.tsx';
import { FixtureDetails, FixtureHead } from './fixture-fields.tsx';
import { reshaper, type Editor } from './gestures.ts';
import styles from './layout.module.css';

function CanvasFields({ editor: { placement } }: { editor: Editor }) {
  const { canvas, fixtures } = placement;
  const field = (name: keyof Canvas, label: string) => (
    <NumberField
      label={label}
      value={canvas[name]}
      {...limitsOf(canvasSchema.shape[name])}
      onCommit={(value) => write('update_canvas', { [name]: value })}
    />
  );
  const leds = fixtures.reduce((sum, { pixelCount }) => sum + pixelCount, 0);
  return (
    <Panel title="Canvas size and rate" className={styles.inspector}>
      <div className={shared.pair}>
        {field('width', 'Width')}
        {field('height', 'Height')}
        {field('fps', 'Frames a second')}
      </div>
      <p className="muted">
        Give the canvas the wall’s proportions, so that circles stay round. Fixtures stretch with it.
      </p>
      <h3>
        {counted(fixtures.length, 'fixture')}, {counted(leds, 'LED')}
      </h3>
      <p className="muted">
        Select a fixture to move, scale or turn it. A green arrow marks its first LED, and an orange outline
        one that is not patched.
      </p>
    </Panel>
  );
}

function PlaceFields({ editor: { moves, selection } }: { editor: Editor }) {
  const frame = frameAround(selection.map(moves.boxOf));
  const single = selection.length === 1;

  function set(changes: Partial<Box>) {
    reshaper(moves, selection)((last) => ({ ...last, ...changes }));
    moves.store();
  }
  const turn = () => set({ rotation: frame.rotation + 90 });
  const field = (name: 'x' | 'y' | 'width' | 'height' | 'rotation', label: string, min?: number) => (
    <NumberField
      label={label}
      min={min}
      value={Number(frame[name].toFixed(2))}
      onCommit={(value) => set({ [name]: value })}
    />
  );
  return (
    <>
      <h3>Place, in canvas pixels</h3>
      <div className={shared.pair}>
        {field('x', 'Left')}
        {field('y', 'Top')}
        {single && field('width', 'Width', 0)}
        {single && field('height', 'Height', 0)}
        {single && field('rotation', 'Rotation (°)')}
        {single ? (
          <Row style={{ gap: 2 }}>
            <IconButton icon={RotateCw} label="Turn a quarter" onClick={turn} />
            <IconButton
              icon={FlipVertical2}
              label="Flip across"
              pressed={frame.flipX}
              onClick={() => set({ flipX: !frame.flipX })}
            />
            <IconButton
              icon={FlipHorizontal2}
              label="Flip down"
              pressed={frame.flipY}
              onClick={() => set({ flipY: !frame.flipY })}
            />
          </Row>
        ) : (
          <Button icon={RotateCw} onClick={turn}>
            Turn a quarter
          </Button>
        )}
      </div>
    </>
  );
}

export function Inspector({ editor }: { editor: Editor }) {
  const { selection, select } = editor;
  const [patching, setPatching] = useState(false);
  const [first, second] = selection;
  if (!first) return <CanvasFields editor={editor} />;
  return (
    <Panel
      key={first.id}
      title={second ? counted(selection.length, 'fixture') : first.name}
      className={styles.inspector}
      tools={
        <>
          <IconButton icon={Copy} label="Duplicate" onClick={() => void duplicate(editor)} />
          <IconButton icon={Trash2} label="Delete" onClick={() => void remove(editor)} />
          <IconButton icon={X} label="Select none" onClick={() => select([])} />
        </>
      }
    >
      {second ? (
        <Button onClick={() => setPatching(true)}>Patch them in this order…</Button>
      ) : (
        <FixtureHead id={first.id} />
      )}
      <PlaceFields editor={editor} />
      {second ? <SharedColor selection={selection} /> : <FixtureDetails id={first.id} />}
      {patching && (
        <AutoPatchDialog
          sets={[{ label: 'Selected', fixtures: selection }]}
          onClose={() => setPatching(false)}
        />
      )}
    </Panel>
  );
}
