import { Cruise } from './cruise.tsx';
import { CueGrid } from './cue-grid.tsx';
import { Masters } from './masters.tsx';
import { NextCue } from './next-cue.tsx';
import { Output } from './output.tsx';
import styles from './page.module.css';
import { Playbacks } from './playbacks.tsx';

export function PerformPage() {
  return (
    <div className={styles.page}>
      <div className={styles.stage}>
        <Output className={styles.output} />
        <NextCue className={styles.next} />
        <Cruise className={styles.cruise} />
      </div>
      <div className={styles.bank}>
        <CueGrid className={styles.cues} />
        <Playbacks className={styles.playbacks} />
      </div>
      <Masters className={styles.masters} />
    </div>
  );
}
