import { Play, Plus } from 'lucide-react';
import { liveNow, useLive } from '../../link/connection.ts';
import { useList } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Badge } from '../../ui/layout.tsx';
import { goTo } from '../../ui/route.ts';
import { freshName } from '../../ui/words.ts';
import { Workbench } from '../../ui/workbench.tsx';
import { PaletteEditor } from './editor.tsx';
import styles from './palettes.module.css';
import { Swatch } from './swatch.tsx';

export function PalettesPage() {
  const palettes = useList('list_palettes').data;
  const liveId = useLive(({ palette }) => palette.id);

  async function create() {
    const made = await act('create_palette', {
      name: freshName('Palette', palettes),
      colors: liveNow().palette.colors,
    });
    if (made) goTo('design', 'palettes', made.id);
  }

  return (
    <Workbench
      title="Palettes"
      tools={
        <Button icon={Plus} title="Starts from the colours on the wall" onClick={() => void create()}>
          New
        </Button>
      }
      items={palettes}
      rowOf={({ id, name, colors }) => ({
        id,
        name,
        detail: <Swatch colors={colors} className={styles.strip} />,
        end: (
          <span className={styles.state}>
            {id === liveId ? (
              <Badge tone="live">Live</Badge>
            ) : (
              <IconButton
                icon={Play}
                label={`Put ${name} on the wall`}
                onClick={() => void act('activate_palette', { id })}
              />
            )}
          </span>
        ),
      })}
    >
      {(id) => <PaletteEditor id={id} />}
    </Workbench>
  );
}
