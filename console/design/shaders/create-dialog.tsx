import { useState } from 'react';
import { shaderNameSchema } from '../../../engine/content/schema.ts';
import { write } from '../../link/writes.ts';
import { Segmented } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextInput } from '../../ui/fields.tsx';
import { goTo } from '../../ui/route.ts';
import { optionsOf } from '../../ui/words.ts';
import { TEMPLATES } from './templates.ts';
import { nameOf, PATIENT, type ShaderText } from './text.ts';

const ABOUT = {
  source: 'A source draws a picture.',
  effect: 'An effect changes the picture that it is given.',
};

interface CreateProps {
  /** Without it, the shader starts from a template. */
  copyOf?: { path: string; text: ShaderText; onCopied: () => void };
  onClose: () => void;
}

export function CreateDialog({ copyOf, onClose }: CreateProps) {
  const [name, setName] = useState(copyOf ? `${nameOf(copyOf.path).split('/').at(-1)} copy` : '');
  const [kind, setKind] = useState<keyof typeof TEMPLATES>('source');

  async function create() {
    const text = copyOf?.text ?? { source: TEMPLATES[kind] };
    const { path } = await write('create_shader', { name: name.trim(), ...text }, PATIENT);
    copyOf?.onCopied();
    goTo('design', 'shaders', path);
  }

  return (
    <Dialog
      title={copyOf ? 'Save a copy' : 'New shader'}
      onClose={onClose}
      submit={{ label: 'Create', disabled: !name.trim(), run: create }}
    >
      <TextInput label="Name" maxLength={shaderNameSchema.maxLength!} value={name} onChange={setName} />
      {!copyOf && (
        <>
          <Segmented
            label="Kind"
            value={kind}
            options={optionsOf(['source', 'effect'] as const)}
            onChange={setKind}
          />
          <p className="muted">{ABOUT[kind]}</p>
        </>
      )}
    </Dialog>
  );
}
