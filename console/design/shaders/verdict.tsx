import { Check as Tick, CircleAlert, Ellipsis, TriangleAlert } from 'lucide-react';
import type { FieldError } from '../../../engine/error-schema.ts';
import { explain } from '../../ui/notices.ts';
import type { Check } from './check.ts';
import styles from './shaders.module.css';

interface VerdictProps {
  check: Check | undefined;
  /** The code has changed since it was checked. */
  stale: boolean;
  onShow: (fault: FieldError) => void;
}

/** What the engine says of unsaved code. Faults stay in sight while the next version is checked. */
export function Verdict({ check, stale, onShow }: VerdictProps) {
  const { error, warnings = [] } = check ?? {};
  if (!error) {
    return (
      <>
        <p className={stale ? 'muted' : styles.good}>
          {stale ? <Ellipsis aria-hidden /> : <Tick aria-hidden />}
          {stale ? 'Checking' : 'No errors'}
        </p>
        {warnings.map((warning) => (
          <p key={warning} className={styles.warning}>
            <TriangleAlert aria-hidden /> {warning}
          </p>
        ))}
      </>
    );
  }
  const faults =
    error.code === 'SHADER_REJECTED' ? error.errors : [{ path: 'source', message: explain(error).text }];
  return faults.map((fault: FieldError, index) =>
    fault.line === undefined ? (
      <p key={index} className={styles.fault}>
        <CircleAlert aria-hidden /> {fault.message}
      </p>
    ) : (
      <button key={index} type="button" className={styles.fault} onClick={() => onShow(fault)}>
        <CircleAlert aria-hidden /> {fault.path === 'vertex' ? 'Vertex line' : 'Line'} {fault.line}:{' '}
        {fault.message}
      </button>
    ),
  );
}
