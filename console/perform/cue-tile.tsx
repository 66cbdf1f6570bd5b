import { Pencil, TriangleAlert } from 'lucide-react';
import { memo } from 'react';
import type { Resource } from '../../api/contract/operation.ts';
import { useLive } from '../link/connection.ts';
import { usePicture } from '../link/pictures.ts';
import type { ItemOf } from '../link/reads.ts';
import { act } from '../link/writes.ts';
import { IconButton } from '../ui/button.tsx';
import { Picture } from '../ui/picture.tsx';
import styles from './cues.module.css';
import { FadeBar } from './fade-bar.tsx';

export type ListedCue = ItemOf<'list_cues'>;

/** What a picture of a cue depends on. */
export const CUE_LOOKS: Resource[] = ['show.cues', 'show.palettes', 'library'];

export const fire = ({ number }: ListedCue) => void act('go_cue', { number });

interface TileProps {
  cue: ListedCue;
  /** A press edits the cue, and does not fire it. */
  editing: boolean;
  onEdit: (number: number) => void;
}

/** Scrolling draws only the tiles that come into sight. */
export const CueTile = memo(function CueTile({ cue, editing, onEdit }: TileProps) {
  const { number, name, fadeSeconds, warnings } = cue;
  const place = useLive((live) =>
    live.cue?.number === number ? 'live' : live.nextCue?.number === number ? 'next' : undefined,
  );
  const { data } = usePicture('get_thumbnail', { cue: number }, 0, CUE_LOOKS);
  return (
    <div className={styles.tile} data-place={place} data-editing={editing || undefined}>
      <button
        type="button"
        aria-label={`${editing ? 'Edit cue' : 'Cue'} ${number}, ${name}`}
        aria-current={place === 'live'}
        title={[name, ...warnings].join('\n')}
        onClick={() => (editing ? onEdit(number) : fire(cue))}
      >
        <Picture bitmap={data} />
        <span className={styles.caption}>
          <b className="figures">{number}</b>
          <span className="ellipsis">{name}</span>
          {warnings.length > 0 && <TriangleAlert aria-hidden />}
          {fadeSeconds > 0 && <small className="muted figures">{fadeSeconds} s</small>}
        </span>
      </button>
      {place === 'live' && <FadeBar />}
      <IconButton icon={Pencil} label={`Edit cue ${number}`} tabIndex={-1} onClick={() => onEdit(number)} />
    </div>
  );
});
