import { RefreshCw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { ApiError, type InputOf } from '../../api/client/client.ts';
import { curveSchema } from '../../engine/cues/schema.ts';
import { Learn } from '../design/look/learn.tsx';
import { useList, useRead } from '../link/reads.ts';
import { act, write } from '../link/writes.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { NumberField, Select, Switch, TextField } from '../ui/fields.tsx';
import { Callout, FieldGrid, Problem, Row } from '../ui/layout.tsx';
import { reportProblem } from '../ui/notices.ts';
import { confirm } from '../ui/questions.tsx';
import { CuePages } from './cue-pages.tsx';
import { IntervalField } from './interval-field.tsx';
import { recordOver } from './record-cue.tsx';

const CURVES = curveSchema.options.map((value) => ({
  value,
  label: value[0]!.toUpperCase() + value.slice(1).replaceAll('-', ' '),
}));
const STARTS = [
  { value: 'off', label: 'At once' },
  { value: 'beat', label: 'On the beat' },
  { value: 'bar', label: 'On the bar' },
] as const;

/** Each field is saved as it is changed, and Undo takes it back. */
export function CueDialog({ number: opened, onClose }: { number: number; onClose: () => void }) {
  const [number, setNumber] = useState(opened);
  const { data: cue, etag, error } = useRead('get_cue', { number }, { keepLast: true, also: ['library'] });
  const transitions =
    useList('browse_content', { path: '/transitions', compact: true }, { also: ['library'] }).data ?? [];
  const scenes = useList('list_scenes').data ?? [];
  const update = (changes: Omit<InputOf<'update_cue'>, 'number'>, ifMatch?: string) =>
    write('update_cue', { number, ...changes }, { ifMatch });

  async function remove() {
    try {
      await write('delete_cue', { number });
      onClose();
    } catch (refusal) {
      if (!(refusal instanceof ApiError) || refusal.code !== 'CONFLICT') return reportProblem(refusal);
      const question = {
        title: `Delete cue ${number}?`,
        text: refusal.message,
        yes: 'Delete it there too',
        danger: true,
      };
      if ((await confirm(question)) && (await act('delete_cue', { number, force: true }))) onClose();
    }
  }

  return (
    <Dialog
      title={`Cue ${number}`}
      onClose={onClose}
      footer={
        <Row>
          <Button icon={RefreshCw} onClick={() => void recordOver(number)}>
            Record the live look into it
          </Button>
          <Button icon={Trash2} tone="danger" onClick={() => void remove()}>
            Delete
          </Button>
          <Learn
            label={`Cue ${number}`}
            action={{ kind: 'operation', operation: 'go_cue', input: { number } }}
          />
        </Row>
      }
    >
      <Problem error={error} />
      {cue && (
        <>
          <TextField label="Name" value={cue.name} onCommit={(name) => update({ name })} />
          <FieldGrid>
            <NumberField
              label="Number"
              min={0}
              value={number}
              onCommit={(newNumber) => update({ newNumber }).then(() => setNumber(newNumber))}
            />
            <NumberField
              label="Fade, seconds"
              min={0}
              value={cue.fadeSeconds}
              onCommit={(fadeSeconds) => update({ fadeSeconds })}
            />
            <Select
              label="Curve"
              value={cue.curve}
              options={CURVES}
              onChange={(curve) => update({ curve })}
            />
          </FieldGrid>
          <FieldGrid>
            <Select
              label="Transition"
              value={cue.transition?.path}
              options={[
                { value: undefined, label: 'Crossfade' },
                ...transitions.map(({ path }) => ({ value: path, label: path.split('/').at(-1)! })),
              ]}
              onChange={(path) => update({ transition: path ? { path } : null })}
            />
            <Select
              label="Starts"
              value={cue.quantize}
              options={STARTS}
              onChange={(quantize) => update({ quantize })}
            />
          </FieldGrid>
          <IntervalField
            label="Go on to the next cue after"
            none="Never"
            value={cue.followOn}
            onChange={(followOn) => update({ followOn })}
          />
          <CuePages number={number} />
          {scenes.length > 0 && <h3>Scenes</h3>}
          {scenes.map(({ id, name }) => (
            <Switch
              key={id}
              label={name}
              checked={cue.scenes.includes(id)}
              onChange={(on) =>
                update({ scenes: on ? [...cue.scenes, id] : cue.scenes.filter((each) => each !== id) }, etag)
              }
            />
          ))}
          {cue.warnings.length > 0 && <Callout>{cue.warnings.join('\n')}</Callout>}
        </>
      )}
    </Dialog>
  );
}
