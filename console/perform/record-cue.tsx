import { CircleDot, RefreshCw } from 'lucide-react';
import { liveNow, useLive } from '../link/connection.ts';
import { act } from '../link/writes.ts';
import { Button } from '../ui/button.tsx';
import { notify } from '../ui/notices.ts';

const LONGEST_NAME = 60;

/** After what plays, such as "Plasma, kaleidoscope". */
function nameOfLiveLook(): string | undefined {
  const { source, effects } = liveNow();
  const stages = [source, ...effects.filter(({ enabled }) => enabled).slice(0, 2)];
  const words = stages
    .flatMap((stage) => stage?.path.split('/').at(-1)!.replaceAll('-', ' ') ?? [])
    .join(', ');
  return words ? words[0]!.toUpperCase() + words.slice(1, LONGEST_NAME) : undefined;
}

export async function recordCue(): Promise<void> {
  const cue = await act('record_cue', { name: nameOfLiveLook(), page: liveNow().page?.id });
  if (cue) notify({ tone: 'done', text: `Recorded cue ${cue.number}, “${cue.name}”` });
}

export async function recordOver(number: number): Promise<void> {
  if (await act('record_cue', { number, overwrite: true }))
    notify({ tone: 'done', text: `Updated cue ${number}` });
}

/** Keeps the live look: as a new cue, or in the cue that it came from. */
export function RecordCue() {
  const cue = useLive((live) => live.cue);
  return (
    <>
      {cue?.modified && (
        <Button icon={RefreshCw} onClick={() => void recordOver(cue.number)}>
          Update cue {cue.number}
        </Button>
      )}
      <Button icon={CircleDot} title="Keep the live look as a new cue" onClick={() => void recordCue()}>
        Record cue
      </Button>
    </>
  );
}
