import { Copy, Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { OutputOf } from '../../../api/client/client.ts';
import { chaseSchema, MAX_STEPS } from '../../../engine/chases/schema.ts';
import { useList } from '../../link/reads.ts';
import { Button, IconButton, Segmented } from '../../ui/button.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { Row, Stack } from '../../ui/layout.tsx';
import { counted } from '../../ui/words.ts';
import { choicesAmong, Chooser, cueLabel, useCueChoices, useCues, type Choices } from '../chooser.tsx';
import { OrderedRows } from '../ordered-rows.tsx';
import styles from './chases.module.css';

export type Step = OutputOf<'get_chase'>['steps'][number];
type StepKind = 'cue' | 'scene';

const { beats } = chaseSchema.shape;
export const BEATS_RANGE = { min: beats.minValue!, max: beats.maxValue! };

export const kindOf = ([first]: Step[]): StepKind | undefined =>
  first && (first.scene === undefined ? 'cue' : 'scene');

function useSceneChoices(search: string): Choices<string> {
  const all = useList('list_scenes').data?.map(({ id, name }) => ({ value: id, label: name }));
  return choicesAmong(all, search, 'There are no scenes yet. Record one in Perform.');
}

interface StepChooserProps {
  title: string;
  yes: string;
  /** Without it, the user chooses between cues and scenes. */
  only?: StepKind;
  onChoose: (steps: Step[]) => unknown;
  onClose: () => void;
}

export function StepChooser({ title, yes, only, onChoose, onClose }: StepChooserProps) {
  const [kind, setKind] = useState(only ?? 'cue');
  const options = [
    { value: 'cue', label: 'Cues' },
    { value: 'scene', label: 'Scenes' },
  ] as const;
  return (
    <Chooser<number | string>
      key={kind}
      {...{ title, onClose }}
      several={yes}
      tools={!only && <Segmented label="Steps are" value={kind} options={options} onChange={setKind} />}
      useChoices={kind === 'cue' ? useCueChoices : useSceneChoices}
      onChoose={(values) => onChoose(values.map((value) => ({ [kind]: value })))}
    />
  );
}

interface StepsProps {
  steps: Step[];
  usualBeats: number;
  /** The one that is showing, from 1. */
  showing: number | null;
  onChange: (steps: Step[]) => void;
}

export function Steps({ steps, usualBeats, showing, onChange }: StepsProps) {
  const [adding, setAdding] = useState(false);
  const cues = useCues();
  const scenes = useList('list_scenes').data;
  const full = steps.length >= MAX_STEPS;
  const labelOf = ({ cue, scene }: Step) =>
    cue === undefined
      ? scenes?.find(({ id }) => id === scene)?.name
      : cueLabel(cue, cues?.find(({ number }) => number === cue)?.name);

  return (
    <Stack>
      <OrderedRows label="Steps" noun="step" items={steps} onChange={onChange}>
        {(step, index) => {
          const { beats, ...plain } = step;
          return (
            <>
              <span
                className={styles.step}
                aria-current={index + 1 === showing ? 'step' : undefined}
                title={labelOf(step)}
              >
                <span className="ellipsis">{labelOf(step)}</span>
              </span>
              <NumberField
                bare
                label={`Beats of step ${index + 1}`}
                className={styles.beats}
                placeholder={counted(usualBeats, 'beat')}
                {...BEATS_RANGE}
                value={beats}
                onCommit={(beats) => onChange(steps.with(index, { ...plain, beats }))}
                onClear={() => onChange(steps.with(index, plain))}
              />
              <IconButton
                icon={Copy}
                label={`Repeat step ${index + 1}`}
                disabled={full}
                onClick={() => onChange(steps.toSpliced(index, 0, step))}
              />
              <IconButton
                icon={X}
                label={`Remove step ${index + 1}`}
                disabled={steps.length === 1}
                onClick={() => onChange(steps.toSpliced(index, 1))}
              />
            </>
          );
        }}
      </OrderedRows>
      <Row>
        <Button icon={Plus} disabled={full} onClick={() => setAdding(true)}>
          Add steps
        </Button>
      </Row>
      {adding && (
        <StepChooser
          title="Add steps"
          yes="Add"
          only={kindOf(steps)}
          onChoose={(more) => onChange([...steps, ...more])}
          onClose={() => setAdding(false)}
        />
      )}
    </Stack>
  );
}
