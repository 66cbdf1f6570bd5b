import { useState } from 'react';
import { patchChangeSchema, type PatchChange } from '../../../engine/rig/schema.ts';
import { useList } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Segmented } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Callout, Problem } from '../../ui/layout.tsx';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { hrefOf } from '../../ui/route.ts';
import { counted } from '../../ui/words.ts';
import { useDryRun } from '../calls.ts';
import { OutputSelect } from '../parts.tsx';
import shared from '../rig.module.css';
import { addressText } from '../words.ts';
import { forget } from './attempts.ts';

interface AutoPatchProps {
  /** The first that is not empty is offered. */
  sets: { label: string; fixtures: readonly { id: string }[] }[];
  onClose: () => void;
}

export function AutoPatchDialog({ sets, onClose }: AutoPatchProps) {
  const outputs = useList('list_dmx_outputs').data ?? [];
  const offered = sets.filter(({ fixtures }) => fixtures.length > 0);
  const [label, setLabel] = useState<string>();
  const [settings, setSettings] = useState<Partial<PatchChange>>({});
  const set = (changes: Partial<PatchChange>) => setSettings((last) => ({ ...last, ...changes }));
  const chosen = offered.find((each) => each.label === label) ?? offered[0];
  const output = outputs.find(({ id }) => id === settings.output) ?? outputs[0];
  const hasUniverses = output?.protocol !== 'ddp';
  const { universe, newUniverse, ...rest } = settings;
  const fixtures = chosen?.fixtures.map(({ id }) => id) ?? [];
  const change = {
    ...rest,
    ...(hasUniverses && { universe, newUniverse }),
    fixtures,
    output: output?.id ?? null,
  };
  const trial = useDryRun('update_patch', { changes: [change] }, { enabled: !!output });
  const patched = trial.data?.data.fixtures;

  const number = (field: 'universe' | 'address' | 'gap', text: string, placeholder: string) => (
    <OptionalNumber
      label={text}
      placeholder={placeholder}
      schema={patchChangeSchema.shape[field].unwrap()}
      value={settings[field]}
      onChange={(value) => set({ [field]: value })}
    />
  );
  async function run() {
    await write('update_patch', { changes: [change] });
    forget(fixtures);
  }

  return (
    <Dialog
      title="Auto-patch"
      onClose={onClose}
      submit={{
        label: `Patch ${counted(fixtures.length, 'fixture')}`,
        run,
        disabled: !output,
      }}
    >
      {offered.length > 1 && (
        <Segmented
          label="Which fixtures"
          value={chosen?.label}
          options={offered.map((each) => ({
            value: each.label,
            label: `${each.label} (${each.fixtures.length})`,
          }))}
          onChange={setLabel}
        />
      )}
      <OutputSelect
        label="Output"
        outputs={outputs}
        value={output?.id}
        hint={!output && <a href={hrefOf('rig', 'outputs')}>Add an output first</a>}
        onChange={(id) => set({ output: id })}
      />
      <div className={shared.pair}>
        {hasUniverses && number('universe', 'From universe', 'First')}
        {number('address', 'From address', 'Next free')}
        {number('gap', 'Channels between', 'None')}
      </div>
      {hasUniverses && (
        <Switch
          label="Each starts a new universe"
          checked={newUniverse ?? false}
          onChange={(on) => set({ newUniverse: on })}
        />
      )}
      <Problem error={trial.error} />
      {output && !trial.error && (
        <Callout tone="plain">
          {patched?.length
            ? `From ${addressText(patched[0]!.patch!)} to ${addressText(patched.at(-1)!.lastChannel!)}.`
            : 'Finding room…'}
        </Callout>
      )}
    </Dialog>
  );
}
