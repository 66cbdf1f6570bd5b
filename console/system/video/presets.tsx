import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useList } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Panel } from '../../ui/layout.tsx';
import { Item, List } from '../parts/list.tsx';
import { NameDialog } from '../parts/name-dialog.tsx';

export function Presets() {
  const presets = useList('list_video_output_presets');
  const [saving, setSaving] = useState(false);
  return (
    <Panel
      title="Presets"
      flush
      tools={
        <Button icon={Plus} onClick={() => setSaving(true)}>
          Save preset
        </Button>
      }
    >
      <List
        label="Presets"
        items={presets.data}
        error={presets.error}
        keyOf={({ name }) => name}
        empty="Save the outputs as a preset, to bring them all back with one press."
      >
        {({ name, outputs }) => (
          <Item name={name} details={[outputs.map((output) => output.name).join(', ') || 'No outputs']}>
            <Button
              aria-label={`Load ${name}`}
              onClick={() => void act('load_video_output_preset', { name })}
            >
              Load
            </Button>
            <IconButton
              icon={Trash2}
              label={`Delete preset ${name}`}
              onClick={() => void act('delete_video_output_preset', { name })}
            />
          </Item>
        )}
      </List>
      {saving && (
        <NameDialog
          title="Save the outputs as a preset"
          yes="Save"
          run={(name) => write('save_video_output_preset', { name })}
          onClose={() => setSaving(false)}
        />
      )}
    </Panel>
  );
}
