import { useState } from 'react';
import { MAX_TEXT_LENGTH } from '../../../engine/media/schema.ts';
import { write } from '../../link/writes.ts';
import { Segmented } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Switch, TextInput } from '../../ui/fields.tsx';
import { BASE, select } from '../look/selection.ts';

const STYLES = [
  { value: '/sources/text', label: 'Still' },
  { value: '/sources/scrolling-text', label: 'Scrolling' },
];

export function TextDialog({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState('');
  const [path, setPath] = useState(STYLES[0]!.value);
  const [over, setOver] = useState(true);

  async function run() {
    const stage = { path, parameters: { text } };
    if (over) return select((await write('add_layer', stage)).id);
    await write('activate_content', stage);
    select(BASE);
  }

  return (
    <Dialog title="New text" onClose={onClose} submit={{ label: 'Show it', run }}>
      <TextInput
        label="Text"
        required
        multiline
        maxLength={MAX_TEXT_LENGTH}
        hint="Shift+Enter starts a new line"
        value={text}
        onChange={setText}
      />
      <Segmented label="Style" value={path} options={STYLES} onChange={setPath} />
      <Switch label="As a layer, over what is playing" checked={over} onChange={setOver} />
    </Dialog>
  );
}
