import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { fadeSecondsSchema } from '../../../engine/cues/schema.ts';
import { keyframeSchema, type Keyframe } from '../../../engine/timelines/schema.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { NumberField, Select } from '../../ui/fields.tsx';
import { FieldGrid, Panel } from '../../ui/layout.tsx';
import { optionsOf } from '../../ui/words.ts';
import { Chooser, cueLabel, useCueChoices, useCues } from '../chooser.tsx';
import {
  CUE_LANE,
  latestCueTime,
  parameterLabel,
  withKeyframes,
  withoutPoint,
  withPoint,
  type CueEvent,
  type Edited,
  type Parameter,
  type Score,
  type Selection,
} from './score.ts';
import { TimeField } from './time-field.tsx';

const CURVES = optionsOf(keyframeSchema.shape.curve.unwrap().options);

interface InspectorProps {
  score: Score;
  parameters: Parameter[];
  selection: Selection | undefined;
  onChange: (score: Score, selection: Selection | undefined) => void;
}

/** The selected cue or keyframe, in figures. */
export function Inspector({ selection, ...props }: InspectorProps) {
  const { lane = CUE_LANE, index = -1 } = selection ?? {};
  const key = `${lane} ${index}`;
  if (lane === CUE_LANE && props.score.cues[index])
    return <CueFields key={key} {...props} selection={selection!} />;
  if (props.score.tracks[lane]?.keyframes[index])
    return <KeyframeFields key={key} {...props} selection={selection!} />;
  return (
    <Panel title="Nothing selected">
      <p className="muted">
        Add a track to move a parameter over time. Double-click a lane to add a cue or keyframe there, and
        drag to move it.
      </p>
    </Panel>
  );
}

type FieldsProps = InspectorProps & { selection: Selection };

function CueFields({ score, selection: { lane, index }, onChange }: FieldsProps) {
  const [choosing, setChoosing] = useState(false);
  const event = score.cues[index]!;
  const { fadeSeconds, ...plain } = event;
  const cue = useCues()?.find(({ number }) => number === event.cue);
  const edit = ({ points, index }: Edited<CueEvent>) => onChange({ ...score, cues: points }, { lane, index });
  const put = (next: CueEvent) => edit(withPoint(score.cues, next, index));

  function moveTo(time: number) {
    if (score.cues.some((other) => other !== event && other.time === time))
      throw new Error('Another cue fires at that time.');
    put({ ...event, time });
  }

  const tools = (
    <>
      <Button onClick={() => setChoosing(true)}>Change cue</Button>
      <IconButton icon={Trash2} label="Remove cue" onClick={() => edit(withoutPoint(score.cues, index))} />
    </>
  );
  return (
    <Panel title={cueLabel(event.cue, cue?.name)} tools={tools}>
      <FieldGrid>
        <TimeField label="Time" max={latestCueTime(score)} value={event.time} onCommit={moveTo} />
        <NumberField
          label="Fade in seconds"
          placeholder={cue && `${cue.fadeSeconds}, as the cue has`}
          min={fadeSecondsSchema.minValue!}
          max={fadeSecondsSchema.maxValue!}
          value={fadeSeconds}
          onCommit={(fadeSeconds) => put({ ...plain, fadeSeconds })}
          onClear={() => put(plain)}
        />
      </FieldGrid>
      {choosing && (
        <Chooser
          title="Change the cue"
          useChoices={useCueChoices}
          onChoose={([cue]) => put({ ...event, cue: cue! })}
          onClose={() => setChoosing(false)}
        />
      )}
    </Panel>
  );
}

function KeyframeFields({ score, parameters, selection: { lane, index }, onChange }: FieldsProps) {
  const { address, keyframes } = score.tracks[lane]!;
  const keyframe = keyframes[index]!;
  const parameter = parameters.find((each) => each.address === address);
  const edit = ({ points, index }: Edited<Keyframe>) =>
    onChange(withKeyframes(score, lane, points), points.length > 0 ? { lane, index } : undefined);
  const change = (fields: Partial<Keyframe>) => edit(withPoint(keyframes, { ...keyframe, ...fields }, index));
  return (
    <Panel
      title={parameter ? parameterLabel(parameter) : address}
      tools={
        <IconButton
          icon={Trash2}
          label="Remove keyframe"
          onClick={() => edit(withoutPoint(keyframes, index))}
        />
      }
    >
      <FieldGrid>
        <TimeField
          label="Time"
          max={score.seconds}
          value={keyframe.time}
          onCommit={(time) => change({ time })}
        />
        <NumberField
          label="Value"
          min={parameter?.min}
          max={parameter?.max}
          integer={parameter?.whole}
          value={keyframe.value}
          onCommit={(value) => change({ value })}
        />
        <Select
          label="Curve to here"
          disabled={index === 0}
          value={keyframe.curve}
          options={CURVES}
          onChange={(curve) => change({ curve })}
        />
      </FieldGrid>
    </Panel>
  );
}
