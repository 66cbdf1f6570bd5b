import { ChartSpline, Play, Plus, Square } from 'lucide-react';
import { useLive } from '../../link/connection.ts';
import { useList } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Badge, Empty } from '../../ui/layout.tsx';
import { goTo } from '../../ui/route.ts';
import { capitalised, freshName } from '../../ui/words.ts';
import { Workbench } from '../../ui/workbench.tsx';
import { TimelineEditor } from './editor.tsx';
import { formatTime } from './time.ts';

export function TimelinesPage() {
  const timelines = useList('list_timelines').data;
  const running = useLive(({ timelines }) => timelines);

  async function create() {
    const made = await act('create_timeline', { name: freshName('Timeline', timelines) });
    if (made) goTo('design', 'timelines', made.id);
  }

  return (
    <Workbench
      title="Timelines"
      tools={
        <Button icon={Plus} onClick={() => void create()}>
          New
        </Button>
      }
      empty={
        <Empty icon={ChartSpline} title="No timelines yet">
          A timeline fires cues and moves parameters at set times.
          <Button tone="primary" icon={Plus} onClick={() => void create()}>
            New timeline
          </Button>
        </Empty>
      }
      items={timelines}
      rowOf={({ id, name, seconds, loop }) => {
        const state = running.find((each) => each.id === id)?.state;
        const end = state ? (
          <>
            <Badge tone={state === 'playing' ? 'live' : 'warn'}>{capitalised(state)}</Badge>
            <IconButton
              icon={Square}
              label={`Stop ${name}`}
              onClick={() => void act('stop_timeline', { id })}
            />
          </>
        ) : (
          <IconButton icon={Play} label={`Play ${name}`} onClick={() => void act('play_timeline', { id })} />
        );
        return { id, name, end, detail: `${formatTime(seconds)}${loop ? ' · loops' : ''}` };
      }}
    >
      {(id) => <TimelineEditor id={id} />}
    </Workbench>
  );
}
