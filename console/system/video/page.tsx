import { MonitorPlay, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useList } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Empty, Panel } from '../../ui/layout.tsx';
import { StateBadge } from '../../ui/state-badge.tsx';
import { dotted } from '../../ui/words.ts';
import { Columns } from '../parts/layout.tsx';
import { Item, List } from '../parts/list.tsx';
import { OutputDialog } from './output-dialog.tsx';
import { Presets } from './presets.tsx';
import { KINDS, videoCounts } from './words.ts';

export function VideoPage() {
  const outputs = useList('list_video_outputs', {}, { everyMs: 1000, also: ['rig.canvas'] });
  const [editing, setEditing] = useState<{ id?: string }>();
  const empty = (
    <Empty icon={MonitorPlay} title="No video outputs">
      <p>Add one to put the live picture on a screen, to record it or to stream it.</p>
    </Empty>
  );
  return (
    <Columns>
      <Panel
        title="Video outputs"
        flush
        tools={
          <Button icon={Plus} tone="primary" onClick={() => setEditing({})}>
            New output
          </Button>
        }
      >
        <List
          label="Video outputs"
          items={outputs.data}
          error={outputs.error}
          keyOf={({ id }) => id}
          empty={empty}
        >
          {({ id, name, kind, enabled, fps, size, path, url, health }) => (
            <Item
              name={name}
              badge={<StateBadge state={health.state} />}
              details={[
                dotted(
                  KINDS[kind].label,
                  `${size.width} × ${size.height}`,
                  `${fps} fps`,
                  videoCounts(health),
                ),
                path ? (
                  <a href={path} target="_blank">
                    {location.origin + path}
                  </a>
                ) : (
                  (url ?? health.file)
                ),
              ]}
              troubles={[health.problem]}
            >
              <Switch
                label={`Run ${name}`}
                bare
                checked={enabled}
                onChange={(enabled) => write('update_video_output', { id, enabled })}
              />
              <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => setEditing({ id })} />
              <IconButton
                icon={Trash2}
                label={`Delete ${name}`}
                onClick={() => void act('delete_video_output', { id })}
              />
            </Item>
          )}
        </List>
      </Panel>
      <Presets />
      {editing && <OutputDialog id={editing.id} outputs={outputs} onClose={() => setEditing(undefined)} />}
    </Columns>
  );
}
