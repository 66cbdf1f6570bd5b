import { Clock, Lamp, Repeat } from 'lucide-react';
import { useLive } from '../link/connection.ts';
import { useRead } from '../link/reads.ts';
import { act } from '../link/writes.ts';
import { Button } from '../ui/button.tsx';
import { Panel, Row } from '../ui/layout.tsx';
import styles from './controls.module.css';

/** More than a hand can use in a show. */
const MOST_OF_A_KIND = { limit: 100 };

/** Scenes, chases and timelines, each as a switch. */
export function Playbacks({ className }: { className?: string }) {
  const scenes = useRead('list_scenes', MOST_OF_A_KIND).data?.items ?? [];
  const chases = useRead('list_chases', MOST_OF_A_KIND).data?.items ?? [];
  const timelines = useRead('list_timelines', MOST_OF_A_KIND).data?.items ?? [];
  const activeScenes = useRead('get_direct_control', {}, { enabled: scenes.length > 0 }).data?.scenes ?? [];
  const runningChases = useLive((live) => live.chases);
  const runningTimelines = useLive((live) => live.timelines);
  const kinds = [
    { icon: Lamp, items: scenes, running: activeScenes, start: 'recall_scene', stop: 'release_scene' },
    { icon: Repeat, items: chases, running: runningChases, start: 'start_chase', stop: 'stop_chase' },
    {
      icon: Clock,
      items: timelines,
      running: runningTimelines,
      start: 'play_timeline',
      stop: 'stop_timeline',
    },
  ] as const;
  if (kinds.every(({ items }) => items.length === 0)) return null;
  return (
    <Panel title="Scenes, chases and timelines" className={className}>
      <Row className={styles.playbacks}>
        {kinds.map(({ icon, items, running, start, stop }) =>
          items.map(({ id, name }) => {
            const on = running.some((each) => each.id === id);
            return (
              <Button key={id} icon={icon} pressed={on} onClick={() => void act(on ? stop : start, { id })}>
                <span className="ellipsis">{name}</span>
              </Button>
            );
          }),
        )}
      </Row>
    </Panel>
  );
}
