import { settingsSchema } from '../../../engine/settings/schema.ts';
import { useRead } from '../../link/reads.ts';
import { NumberField } from '../../ui/fields.tsx';
import { FieldGrid, Panel, Problem } from '../../ui/layout.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { Column, Columns } from '../parts/layout.tsx';
import { changeSettings } from '../parts/settings.ts';
import { Audio } from './audio.tsx';
import { Desk, Midi, Osc } from './controllers.tsx';
import { Mappings } from './mappings.tsx';

const FADES = [
  ['sourceSwitchFadeSeconds', 'Between sources, s'],
  ['paletteFadeSeconds', 'Between palettes, s'],
] as const;

export function SettingsPage() {
  const { data: settings, etag, error } = useRead('get_settings');
  if (!settings) return <Problem error={error} />;
  return (
    <Columns even>
      <Column>
        <Panel title="Default fades">
          <FieldGrid>
            {FADES.map(([field, label]) => (
              <NumberField
                key={field}
                label={label}
                {...limitsOf(settingsSchema.shape[field])}
                value={settings[field]}
                onCommit={(seconds) => changeSettings({ [field]: seconds })}
              />
            ))}
          </FieldGrid>
        </Panel>
        <Audio audio={settings.audio} />
      </Column>
      <Column>
        <Osc settings={settings} />
        <Midi settings={settings} etag={etag} />
        <Desk settings={settings} />
        <Mappings />
      </Column>
    </Columns>
  );
}
