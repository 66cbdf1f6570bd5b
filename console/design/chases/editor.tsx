import { Play, Square, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { chaseSchema } from '../../../engine/chases/schema.ts';
import type { Quantize } from '../../../engine/cues/schema.ts';
import { useLive } from '../../link/connection.ts';
import { useDraft } from '../../link/drafts.ts';
import { useRead } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Autosave } from '../../ui/autosave.tsx';
import { Button, IconButton, Segmented } from '../../ui/button.tsx';
import { NumberField, Select, TextField } from '../../ui/fields.tsx';
import { FieldGrid, Panel } from '../../ui/layout.tsx';
import { LivePicture } from '../../ui/picture.tsx';
import { goTo } from '../../ui/route.ts';
import { percent, Slider } from '../../ui/slider.tsx';
import { optionsOf } from '../../ui/words.ts';
import layout from '../editor.module.css';
import { deleteStored, Missing } from '../stored.tsx';
import { BEATS_RANGE, kindOf, Steps } from './steps.tsx';

/** How often a running chase is asked for its step. */
const STEP_MS = 100;
const STARTS: Record<Quantize, string> = { off: 'At once', beat: 'On the beat', bar: 'On the bar' };

export function ChaseEditor({ id }: { id: string }) {
  const running = useLive(({ chases }) => chases.some((each) => each.id === id));
  const bpm = useLive(({ tempo }) => tempo.bpm);
  const read = useRead('get_chase', { id }, { also: ['show.cues'], everyMs: running ? STEP_MS : undefined });
  const draft = useDraft(
    `chase ${id}`,
    read,
    ({ beats, fade, curve, order, steps }) => ({ beats, fade, curve, order, steps }),
    // Deleting its cues can leave a chase with no steps, which cannot be sent.
    ({ steps, ...timing }, options) =>
      write('update_chase', { id, ...timing, ...(steps.length > 0 && { steps }) }, options),
  );
  const [quantize, setQuantize] = useState<Quantize>('off');
  const chase = draft.value;
  if (!read.data || !chase) return <Missing what="chase" error={read.error} />;
  const { name, step } = read.data;
  const change = (fields: Partial<typeof chase>) => draft.set({ ...chase, ...fields });

  async function remove() {
    const gone = await deleteStored({
      name,
      run: (force, options) => write('delete_chase', { id, force }, options),
    });
    if (!gone) return;
    draft.discard();
    goTo('design', 'chases');
  }

  async function start() {
    if (!draft.saving) await draft.save();
    await act('start_chase', { id, quantize });
  }

  const starts = Object.entries(STARTS).map(([value, label]) => ({ value: value as Quantize, label }));
  const tools = (
    <>
      <Select bare label="Starts" value={quantize} options={starts} onChange={setQuantize} />
      <Button
        tone="primary"
        icon={running ? Square : Play}
        onClick={() => void (running ? act('stop_chase', { id }) : start())}
      >
        {running ? 'Stop' : 'Start'}
      </Button>
      <IconButton icon={Trash2} label="Delete chase" onClick={() => void remove()} />
    </>
  );
  return (
    <div className={layout.sides}>
      <Panel title={name} tools={tools}>
        <div className={layout.gaps}>
          <Autosave draft={draft} what="chase" />
          <TextField label="Name" value={name} onCommit={(name) => write('update_chase', { id, name })} />
          <Steps
            steps={chase.steps}
            usualBeats={chase.beats}
            showing={running ? step : null}
            onChange={(steps) => change({ steps })}
          />
        </div>
      </Panel>
      <div className={layout.aside}>
        <Panel title="On the wall" flush>
          <LivePicture />
        </Panel>
        <Panel title="Timing">
          <FieldGrid>
            <NumberField
              label="Beats per step"
              hint={`${Number(((chase.beats * 60) / bpm).toFixed(2))} s at ${Math.round(bpm)} bpm`}
              {...BEATS_RANGE}
              value={chase.beats}
              onCommit={(beats) => change({ beats })}
            />
            {kindOf(chase.steps) === 'scene' && (
              <Select
                label="Fade curve"
                value={chase.curve}
                options={optionsOf(chaseSchema.shape.curve.options)}
                onChange={(curve) => change({ curve })}
              />
            )}
          </FieldGrid>
          <Slider
            label="Fade"
            home={0}
            format={(share) => (share ? `${percent(share)} of a step` : 'Cut')}
            value={chase.fade}
            onChange={(fade) => change({ fade })}
          />
          <Segmented
            label="Order"
            value={chase.order}
            options={optionsOf(chaseSchema.shape.order.options)}
            onChange={(order) => change({ order })}
          />
        </Panel>
      </div>
    </div>
  );
}
