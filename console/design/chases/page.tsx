import { Footprints, Play, Plus, Square } from 'lucide-react';
import { useState } from 'react';
import { useLive } from '../../link/connection.ts';
import { useList } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Badge, Empty } from '../../ui/layout.tsx';
import { goTo } from '../../ui/route.ts';
import { counted, freshName } from '../../ui/words.ts';
import { Workbench } from '../../ui/workbench.tsx';
import { ChaseEditor } from './editor.tsx';
import { kindOf, StepChooser, type Step } from './steps.tsx';

export function ChasesPage() {
  const chases = useList('list_chases').data;
  const running = useLive(({ chases }) => chases);
  const [creating, setCreating] = useState(false);

  async function create(steps: Step[]) {
    const { id } = await write('create_chase', { name: freshName('Chase', chases), steps });
    goTo('design', 'chases', id);
  }

  return (
    <>
      <Workbench
        title="Chases"
        tools={
          <Button icon={Plus} onClick={() => setCreating(true)}>
            New
          </Button>
        }
        empty={
          <Empty icon={Footprints} title="No chases yet">
            A chase steps through cues or scenes on the beat.
            <Button tone="primary" icon={Plus} onClick={() => setCreating(true)}>
              New chase
            </Button>
          </Empty>
        }
        items={chases}
        rowOf={({ id, name, steps, beats }) => ({
          id,
          name,
          detail: `${counted(steps.length, kindOf(steps) ?? 'step')} · ${counted(beats, 'beat')}`,
          end: running.some((each) => each.id === id) ? (
            <>
              <Badge tone="live">Live</Badge>
              <IconButton
                icon={Square}
                label={`Stop ${name}`}
                onClick={() => void act('stop_chase', { id })}
              />
            </>
          ) : (
            <IconButton icon={Play} label={`Start ${name}`} onClick={() => void act('start_chase', { id })} />
          ),
        })}
      >
        {(id) => <ChaseEditor id={id} />}
      </Workbench>
      {creating && (
        <StepChooser
          title="Choose the steps, in order"
          yes="Create chase"
          onChoose={create}
          onClose={() => setCreating(false)}
        />
      )}
    </>
  );
}
