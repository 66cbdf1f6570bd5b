import { TriangleAlert } from 'lucide-react';
import { isLoopback } from '../../api/contract/loopback.ts';
import { useRead } from '../link/reads.ts';
import { hrefOf } from '../ui/route.ts';
import styles from './top-bar.module.css';

const POLLED = { everyMs: 2000 };

/** What is wrong with the lights now, which the picture does not show. */
export function Trouble() {
  const status = useRead('get_status', {}, POLLED).data;
  const outputs = useRead('get_dmx_output_health', { state: 'failing', limit: 10 }, POLLED).data?.items;
  // A visualiser that is not running is no emergency, and the demo has none.
  const failing = outputs?.some(({ destination = '' }) => !isLoopback(destination.split(':')[0]!));
  const words = [
    failing && 'An output is failing',
    status?.setAside.length && 'A look was set aside',
    status?.slow && 'Frames are late',
    status?.limitingBudgets.length && 'Limited by power',
  ].find(Boolean);
  if (!words) return null;
  return (
    <a
      href={words === 'Limited by power' ? hrefOf('rig', 'power') : hrefOf('system', 'health')}
      aria-label={words}
      className={styles.trouble}
    >
      <TriangleAlert aria-hidden /> <span className={styles.word}>{words}</span>
    </a>
  );
}
