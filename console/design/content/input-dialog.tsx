import isEqual from 'fast-deep-equal';
import { useState } from 'react';
import type { Input, InputSource } from '../../../engine/media/schema.ts';
import { write } from '../../link/writes.ts';
import { Segmented } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { NumberField, TextInput } from '../../ui/fields.tsx';
import { FieldGrid } from '../../ui/layout.tsx';
import type { Item } from './items.ts';

const BLANK = {
  stream: { kind: 'stream', url: '' },
  device: { kind: 'device', device: '' },
  push: { kind: 'push' },
} satisfies Record<string, InputSource>;

const KINDS = [
  { value: 'stream', label: 'Stream' },
  { value: 'device', label: 'Camera or card' },
  { value: 'push', label: 'A program' },
] as const;

const MODE_LABELS = [
  ['width', 'Width'],
  ['height', 'Height'],
  ['fps', 'Frame rate'],
] as const;

interface InputDialogProps {
  /** The input to edit. Without it, one is made. */
  stored?: { input: Input; etag: string | undefined };
  onMade?: (item: Item) => void;
  onClose: () => void;
}

export function InputDialog({ stored, onMade, onClose }: InputDialogProps) {
  const [name, setName] = useState(stored?.input.name ?? '');
  const [source, setSource] = useState<InputSource>(stored?.input.source ?? BLANK.stream);
  const [ifMatch, setIfMatch] = useState(stored?.etag);

  async function run() {
    if (!stored) {
      const { path } = await write('create_input', { name, source });
      return onMade?.({ path, kind: 'input' });
    }
    if (isEqual(source, stored.input.source)) return;
    // Once told of a lost race, the operator can save over it.
    setIfMatch(stored.etag);
    await write('update_input', { name, source }, { ifMatch });
  }

  return (
    <Dialog
      title={stored ? `Edit ${name}` : 'New live input'}
      onClose={onClose}
      submit={{ label: stored ? 'Save' : 'Add', run }}
    >
      {!stored && <TextInput label="Name" required value={name} onChange={setName} />}
      <Segmented
        label="Comes from"
        value={source.kind}
        options={KINDS}
        onChange={(kind) => kind !== source.kind && setSource(BLANK[kind])}
      />
      {source.kind === 'stream' && (
        <TextInput
          label="Address"
          required
          placeholder="rtsp://camera.local/main"
          hint={`RTSP, RTMP, SRT, UDP, HLS or MJPEG${stored ? '. A changed address needs its password again' : ''}`}
          value={source.url}
          onChange={(url) => setSource({ ...source, url })}
        />
      )}
      {source.kind === 'device' && (
        <>
          <TextInput
            label="Device"
            required
            hint="On the engine's machine: /dev/video0 on Linux, its name on macOS and Windows"
            value={source.device}
            onChange={(device) => setSource({ ...source, device })}
          />
          <FieldGrid>
            {MODE_LABELS.map(([field, label]) => (
              <NumberField
                key={field}
                label={label}
                placeholder="Automatic"
                min={1}
                integer={field !== 'fps'}
                value={source[field]}
                onCommit={(value) => setSource({ ...source, [field]: value })}
                onClear={() => setSource({ ...source, [field]: undefined })}
              />
            ))}
          </FieldGrid>
        </>
      )}
      {source.kind === 'push' && (
        <p className="muted">A program of yours sends frames to this name over the engine's WebSocket.</p>
      )}
    </Dialog>
  );
}
