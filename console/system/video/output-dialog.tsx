import isEqual from 'fast-deep-equal';
import type { InputOf } from '../../../api/client/client.ts';
import { DEFAULT_VIDEO_FPS, videoOutputSchema } from '../../../engine/video-outputs/schema.ts';
import { useDraft } from '../../link/drafts.ts';
import type { ItemOf, Read } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Segmented } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { NumberField, TextInput } from '../../ui/fields.tsx';
import { FieldGrid, Stack } from '../../ui/layout.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { EditDialog } from '../parts/edit-dialog.tsx';
import { KINDS } from './words.ts';

type Output = ItemOf<'list_video_outputs'>;
type Edited = Omit<Output, 'id' | 'enabled' | 'health' | 'size' | 'path'> & { key?: string };

const { shape } = videoOutputSchema;
const WHOLE = { x: 0, y: 0, width: 1, height: 1 };
const EDGES = [
  ['x', 'Left'],
  ['y', 'Top'],
  ['width', 'Across'],
  ['height', 'Down'],
] as const;
const BLANK: Edited = { name: '', kind: 'page', hasKey: false, fps: DEFAULT_VIDEO_FPS };

function editedOf({
  id: _id,
  enabled: _enabled,
  health: _health,
  size: _size,
  path: _path,
  ...edited
}: Output): Edited {
  return edited;
}

/** Leaves out what was typed for another kind. */
function fieldsOf({
  hasKey: _hasKey,
  url,
  key,
  kilobitsPerSecond,
  ...common
}: Edited): InputOf<'create_video_output'> {
  if (common.kind === 'stream') return { ...common, url, key: key || undefined, kilobitsPerSecond };
  return common.kind === 'file' ? { ...common, kilobitsPerSecond } : common;
}

function store(id: string | undefined, edited: Edited, options: { ifMatch: string }) {
  const fields = fieldsOf(edited);
  if (!id) return write('create_video_output', fields);
  const { width = null, height = null, region = null, kilobitsPerSecond = null } = fields;
  return write('update_video_output', { id, ...fields, width, height, region, kilobitsPerSecond }, options);
}

/** Without an `id` it makes a new output. */
export function OutputDialog({
  id,
  outputs,
  onClose,
}: {
  id?: string;
  outputs: Read<Output[]>;
  onClose: () => void;
}) {
  const draft = useDraft(
    `video/${id}`,
    outputs,
    (all) => (id ? all.filter((each) => each.id === id).map(editedOf)[0] : BLANK),
    (edited, options) => store(id, edited, options),
  );
  const kinds = shape.kind.options.map((value) => ({ value, label: KINDS[value].label }));
  return (
    <EditDialog
      title={id ? 'Edit video output' : 'New video output'}
      what="output"
      draft={draft}
      onClose={onClose}
    >
      {({ region = WHOLE, ...output }, change) => {
        const optional = (field: 'width' | 'height' | 'kilobitsPerSecond') => ({
          schema: shape[field].unwrap(),
          value: output[field],
          onChange: (value: number | undefined) => change({ [field]: value }),
        });
        const setRegion = (next: typeof WHOLE) => change({ region: isEqual(next, WHOLE) ? undefined : next });
        return (
          <>
            <TextInput label="Name" required value={output.name} onChange={(name) => change({ name })} />
            <Stack>
              {!id && (
                <Segmented
                  label="Kind"
                  value={output.kind}
                  options={kinds}
                  onChange={(kind) => change({ kind })}
                />
              )}
              <p className="muted">{KINDS[output.kind].use}</p>
            </Stack>
            {output.kind === 'stream' && (
              <>
                <TextInput
                  label="Address"
                  required
                  placeholder="rtmp://, srt://, rtsp://, udp:// or tcp://"
                  value={output.url ?? ''}
                  onChange={(url) => change({ url })}
                />
                <TextInput
                  label="Stream key"
                  type="password"
                  autoComplete="new-password"
                  placeholder={output.hasKey ? 'Kept, unless the address changes' : 'None'}
                  value={output.key ?? ''}
                  onChange={(key) => change({ key })}
                />
              </>
            )}
            <FieldGrid>
              <OptionalNumber label="Width" placeholder="Automatic" {...optional('width')} />
              <OptionalNumber label="Height" placeholder="Automatic" {...optional('height')} />
              <NumberField
                label="Frames a second"
                {...limitsOf(shape.fps)}
                value={output.fps}
                onCommit={(fps) => change({ fps })}
              />
              {['file', 'stream'].includes(output.kind) && (
                <OptionalNumber
                  label="Bit rate, kbit/s"
                  placeholder="No limit"
                  {...optional('kilobitsPerSecond')}
                />
              )}
            </FieldGrid>
            <Disclosure title="Part of the canvas">
              {[EDGES.slice(0, 2), EDGES.slice(2)].map((pair, row) => (
                <FieldGrid key={row}>
                  {pair.map(([edge, label]) => (
                    <NumberField
                      key={edge}
                      label={`${label}, %`}
                      min={0}
                      max={100}
                      value={region[edge] * 100}
                      onCommit={(value) => setRegion({ ...region, [edge]: value / 100 })}
                    />
                  ))}
                </FieldGrid>
              ))}
            </Disclosure>
          </>
        );
      }}
    </EditDialog>
  );
}
