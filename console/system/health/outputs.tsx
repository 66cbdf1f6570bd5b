import { useList } from '../../link/reads.ts';
import { useOutputHealth } from '../../rig/calls.ts';
import { Panel } from '../../ui/layout.tsx';
import { hrefOf } from '../../ui/route.ts';
import { StateBadge } from '../../ui/state-badge.tsx';
import { counted, dotted } from '../../ui/words.ts';
import { Note } from '../parts/layout.tsx';
import { Item, List } from '../parts/list.tsx';
import { momentOf } from '../parts/words.ts';
import { videoCounts } from '../video/words.ts';

interface Health {
  id: string;
  name: string;
  state: string;
  problem: string | undefined;
  detail: string;
}

/** Those in trouble come first. */
export function Outputs() {
  const dmx = useOutputHealth();
  const video = useList('list_video_outputs', {}, { everyMs: 2000 }).data ?? [];
  const rows = dmx.data
    ?.map<Health>(
      ({ id, name, state, problem, failingSince, destination, packetsSent, framesSkipped, errors }) => ({
        id,
        name,
        state,
        problem: failingSince ? `Since ${momentOf(failingSince)}: ${problem}` : problem,
        detail: dotted(
          destination ?? 'No address',
          counted(packetsSent, 'packet'),
          framesSkipped && `${counted(framesSkipped, 'frame')} skipped`,
          errors && counted(errors, 'error'),
        ),
      }),
    )
    .concat(
      video.map(({ id, name, health }) => ({
        id,
        name,
        state: health.state,
        problem: health.problem,
        detail: dotted('Video', videoCounts(health)),
      })),
    )
    .sort((a, b) => Number(b.state === 'failing') - Number(a.state === 'failing'));
  const empty = (
    <Note>
      Nothing is being sent. Add a controller in <a href={hrefOf('rig')}>Rig</a>.
    </Note>
  );
  return (
    <Panel title="Outputs" flush>
      <List label="Outputs" items={rows} error={dmx.error} keyOf={({ id }) => id} empty={empty} short>
        {({ name, state, detail, problem }) => (
          <Item name={name} badge={<StateBadge state={state} />} details={[detail]} troubles={[problem]} />
        )}
      </List>
    </Panel>
  );
}
