import { clsx } from 'clsx';
import { ImageOff } from 'lucide-react';
import { useLive } from '../../link/connection.ts';
import { usePicture } from '../../link/pictures.ts';
import { Picture } from '../../ui/picture.tsx';
import styles from './content.module.css';
import { FOLLOWS_CONTENT } from './items.ts';

export function Thumbnail({ path, className }: { path: string; className?: string }) {
  const colors = useLive(({ palette }) => palette.colors);
  const { data, error } = usePicture('get_thumbnail', { path }, colors, FOLLOWS_CONTENT.also);
  return (
    <span className={clsx(styles.thumbnail, className)} title={error?.message}>
      <Picture bitmap={data} className={data ? undefined : styles.pending} />
      {error && <ImageOff aria-hidden />}
    </span>
  );
}
