import { placeSchema } from '../../../engine/schedule/schema.ts';
import { write } from '../../link/writes.ts';
import { Select, TextField } from '../../ui/fields.tsx';
import { FieldGrid, Panel } from '../../ui/layout.tsx';
import type { Schedule } from './entry-dialog.tsx';

/** As a map copies it, `52.52, 13.4`, or with decimal commas, `52,52; 13,4`. */
function locationIn(text: string) {
  if (text.trim() === '') return null;
  const number = String.raw`([-+]?\d+(?:[.,]\d+)?)`;
  const [, ...parts] =
    new RegExp(`^${number}(?:\\s*[,;]\\s*|\\s+)${number}$`).exec(text.trim().replaceAll('−', '-')) ?? [];
  const [latitude, longitude] = parts.map((part) => Number(part.replace(',', '.')));
  const { data } = placeSchema.shape.location.safeParse({ latitude, longitude });
  if (!data)
    throw new Error('Give degrees north and east, such as 52.52, 13.4. South and west are negative.');
  return data;
}

export function Place({ schedule: { timeZone, location, now } }: { schedule: Schedule }) {
  const zones = [...new Set([timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <Panel title="Place">
      <FieldGrid>
        <Select
          label="Time zone"
          hint={`It is ${now.localTime.slice(11, 16)} there.`}
          value={timeZone}
          options={zones.map((value) => ({ value, label: value.replaceAll('_', ' ') }))}
          onChange={(timeZone) => write('update_schedule', { timeZone })}
        />
        <TextField
          label="Latitude, longitude"
          hint="For sunrise and sunset."
          placeholder="Such as 52.52, 13.4"
          value={location ? `${location.latitude}, ${location.longitude}` : ''}
          onCommit={(text) => write('update_schedule', { location: locationIn(text) })}
        />
      </FieldGrid>
    </Panel>
  );
}
