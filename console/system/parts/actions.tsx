import { ArrowUp, Plus, X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { cueNumberSchema } from '../../../engine/cues/schema.ts';
import type { Action } from '../../../engine/schedule/schema.ts';
import { useList } from '../../link/reads.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { NumberField, Select } from '../../ui/fields.tsx';
import { FieldGrid, Row } from '../../ui/layout.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { percent, Slider } from '../../ui/slider.tsx';
import {
  ACTION_KINDS,
  actionInWords,
  actionOf,
  kindOf,
  restOf,
  type ActionKind,
  type TargetList,
} from './action-kinds.ts';
import styles from './parts.module.css';

export const FIRST_ACTION = actionOf(ACTION_KINDS[0]!);

/** Puts actions into words, with the names of the open show in place of ids. */
export function useActionWords(): (action: Action) => string {
  const pages = useList('list_cue_pages').data;
  const scenes = useList('list_scenes').data;
  const timelines = useList('list_timelines').data;
  const chases = useList('list_chases').data;
  return useMemo(() => {
    const named = [pages, scenes, timelines, chases].flatMap<{ id: string; name: string }>(
      (list) => list ?? [],
    );
    const names = new Map(named.map(({ id, name }) => [id, name]));
    return (action) => actionInWords(action, (id) => names.get(id));
  }, [pages, scenes, timelines, chases]);
}

interface ActionsProps<Step> {
  steps: readonly Step[];
  onChange: (steps: Step[]) => void;
  /** More fields for each. */
  extra?: (step: Step, change: (step: Step) => void) => ReactNode;
  added: Step;
}

/** The actions of a schedule entry, or the steps of a macro. */
export function ActionList<Step extends Action>({ steps, onChange, extra, added }: ActionsProps<Step>) {
  const inWords = useActionWords();
  return (
    <>
      {steps.map((step, index) => {
        const change = (next: Step) => onChange(steps.with(index, next));
        const kind = kindOf(step);
        const options = [
          ...(kind ? [] : [{ value: undefined, label: inWords(step) }]),
          ...ACTION_KINDS.map((value) => ({ value, label: value.label })),
        ];
        return (
          <div key={index} role="group" aria-label={`Step ${index + 1}`} className={styles.action}>
            <FieldGrid>
              <Select
                label={`Action ${index + 1}`}
                bare
                hint={kind && restOf(step, kind)}
                value={kind}
                options={options}
                onChange={(next) => next && change({ ...step, ...actionOf(next) })}
              />
              {kind?.target && (
                <Target
                  target={kind.target}
                  value={step.input[kind.target.field]}
                  onChange={(value) =>
                    change({ ...step, input: { ...step.input, [kind.target!.field]: value } })
                  }
                />
              )}
              {extra?.(step, change)}
            </FieldGrid>
            <div>
              <IconButton
                icon={ArrowUp}
                label="Move up"
                disabled={index === 0}
                onClick={() => onChange(steps.toSpliced(index - 1, 2, step, steps[index - 1]!))}
              />
              <IconButton
                icon={X}
                label="Remove"
                disabled={steps.length === 1}
                onClick={() => onChange(steps.toSpliced(index, 1))}
              />
            </div>
          </div>
        );
      })}
      <Row>
        <Button icon={Plus} onClick={() => onChange([...steps, added])}>
          Add action
        </Button>
      </Row>
    </>
  );
}

interface TargetProps {
  target: NonNullable<ActionKind['target']>;
  value: unknown;
  onChange: (value: unknown) => void;
}

function Target({ target, value, onChange }: TargetProps) {
  const { label, list, field } = target;
  if (list) return <ListedTarget {...{ list, target, value, onChange }} />;
  if (field === 'dimmer')
    return <Slider label={label} format={percent} value={Number(value)} onChange={onChange} />;
  return (
    <NumberField
      label={label}
      bare
      {...limitsOf(cueNumberSchema)}
      value={Number(value)}
      onCommit={onChange}
    />
  );
}

function ListedTarget({ list, target, value, onChange }: TargetProps & { list: TargetList }) {
  const items: { id?: string; name: string }[] | undefined = useList(list).data;
  const options = (items ?? []).map(({ id, name }) => ({ value: id ?? name, label: name }));
  return (
    <Select<unknown>
      label={target.label}
      bare
      hint={items?.length === 0 && 'There are none yet.'}
      value={value}
      options={options}
      onChange={onChange}
    />
  );
}
