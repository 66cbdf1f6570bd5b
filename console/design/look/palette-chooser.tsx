import { Pencil } from 'lucide-react';
import { memo } from 'react';
import { useLive } from '../../link/connection.ts';
import { useList, type ItemOf } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { IconButton } from '../../ui/button.tsx';
import { Panel } from '../../ui/layout.tsx';
import { goTo } from '../../ui/route.ts';
import { Swatch } from '../palettes/swatch.tsx';
import styles from './look.module.css';

export function PaletteChooser() {
  const { id, name } = useLive(({ palette }) => palette);
  const palettes = useList('list_palettes').data;
  return (
    <Panel
      title="Palette"
      flush
      tools={
        <>
          <span className={`${styles.paletteName} ellipsis muted`}>{name}</span>
          <IconButton
            icon={Pencil}
            label="Edit palettes"
            onClick={() => goTo('design', 'palettes', id ?? '')}
          />
        </>
      }
    >
      <div className={styles.palettes}>
        {palettes?.map((palette) => (
          <Chip key={palette.id} palette={palette} active={palette.id === id} />
        ))}
      </div>
    </Panel>
  );
}

const Chip = memo(function Chip({ palette, active }: { palette: ItemOf<'list_palettes'>; active: boolean }) {
  const { id, name, colors } = palette;
  return (
    <button
      type="button"
      aria-label={name}
      aria-pressed={active}
      title={name}
      onClick={() => void act('activate_palette', { id })}
    >
      <Swatch colors={colors} />
    </button>
  );
});
