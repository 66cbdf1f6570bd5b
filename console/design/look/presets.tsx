import isEqual from 'fast-deep-equal';
import { Save } from 'lucide-react';
import { useState } from 'react';
import type { OutputOf } from '../../../api/client/client.ts';
import type { Parameters } from '../../../engine/content/schema.ts';
import { write } from '../../link/writes.ts';
import { IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Select, TextInput } from '../../ui/fields.tsx';
import { notify } from '../../ui/notices.ts';
import { nameOf } from '../content/items.ts';
import type { Owner } from './stage-controls.tsx';

const [DEFAULTS, OWN] = ['defaults', 'own'];

interface PresetsProps {
  shader: OutputOf<'get_shader'>;
  values: Parameters;
}

/** Names the preset that the values amount to, loads another, and saves them as one. */
export function Presets({ shader, values, update }: PresetsProps & Pick<Owner, 'update'>) {
  const [saving, setSaving] = useState(false);
  const defaults = Object.fromEntries(shader.parameters.map((each) => [each.name, each.default]));
  const isSet = (parameters: Parameters) =>
    isEqual({ ...defaults, ...parameters }, { ...defaults, ...values });
  const chosen =
    shader.presets.findLast(({ parameters }) => isSet(parameters))?.path ?? (isSet({}) ? DEFAULTS : OWN);
  return (
    <>
      <Select
        label={`Preset of ${nameOf(shader)}`}
        bare
        value={chosen}
        options={[
          ...(chosen === OWN ? [{ value: OWN, label: 'Your own values' }] : []),
          { value: DEFAULTS, label: 'Default values' },
          ...shader.presets.map((preset) => ({ value: preset.path, label: nameOf(preset) })),
        ]}
        onChange={(preset) =>
          preset !== OWN && update(preset === DEFAULTS ? { parameters: defaults } : { preset })
        }
      />
      <IconButton icon={Save} label={`Save a preset of ${nameOf(shader)}`} onClick={() => setSaving(true)} />
      {saving && <SaveDialog shader={shader} values={values} onClose={() => setSaving(false)} />}
    </>
  );
}

function SaveDialog({ shader, values, onClose }: PresetsProps & { onClose: () => void }) {
  const [name, setName] = useState('');
  const overwrite = shader.presets.some((preset) => nameOf(preset) === name.trim());
  async function run() {
    const preset = await write('save_preset', { path: shader.path, name, parameters: values, overwrite });
    notify({ tone: 'done', text: `Saved the preset “${nameOf(preset)}”` });
  }
  return (
    <Dialog
      title={`Save a preset of ${nameOf(shader)}`}
      onClose={onClose}
      submit={{ label: overwrite ? 'Replace' : 'Save', run }}
    >
      <TextInput
        label="Name"
        required
        hint={
          overwrite
            ? 'There is a preset of this name already.'
            : 'It keeps the values. A cue keeps modulation too.'
        }
        value={name}
        onChange={setName}
      />
    </Dialog>
  );
}
