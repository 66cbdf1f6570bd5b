import { useState } from 'react';
import { RecordCue } from '../../perform/record-cue.tsx';
import { Segmented } from '../../ui/button.tsx';
import { Panel } from '../../ui/layout.tsx';
import { LivePicture } from '../../ui/picture.tsx';
import { optionsOf } from '../../ui/words.ts';
import { Browser } from '../content/browser.tsx';
import { useContentDrop } from '../content/drag.ts';
import { Composition } from './composition.tsx';
import { LayerControls } from './layer-controls.tsx';
import { Layers } from './layers.tsx';
import styles from './look.module.css';
import { PaletteChooser } from './palette-chooser.tsx';
import { BASE, COMPOSITION, putOn, useSelected } from './selection.ts';

/** A phone shows one at a time, below the picture. A tablet has the controls beside them. */
const PARTS = optionsOf(['library', 'layers', 'controls']);

export function Look() {
  const [part, setPart] = useState(PARTS[0]!.value);
  return (
    <div className={styles.look} data-part={part}>
      <Live />
      <div className={styles.parts}>
        <Segmented label="Part" value={part} options={PARTS} onChange={setPart} />
      </div>
      <div className={styles.mixer}>
        <Layers />
        <PaletteChooser />
      </div>
      <Controls />
      {/* Last, so that Tab reaches the rest without going through thousands of tiles. */}
      <Browser className={styles.library} />
    </div>
  );
}

function Live() {
  const drop = useContentDrop((item) => putOn(BASE, item));
  return (
    <div className={styles.live} {...drop}>
      <Panel title="Live" flush tools={<RecordCue />}>
        <LivePicture className={styles.picture} />
      </Panel>
    </div>
  );
}

function Controls() {
  const place = useSelected();
  const drop = useContentDrop((item) => putOn(place, item));
  return (
    <div className={styles.controls} {...drop}>
      {place === COMPOSITION ? <Composition /> : <LayerControls key={place} id={place} />}
    </div>
  );
}
