import type { OutputOf } from '../../../api/client/client.ts';
import { Callout, Panel } from '../../ui/layout.tsx';
import { count, dotted, durationOf } from '../parts/words.ts';

export function EnginePanel({ status }: { status: OutputOf<'get_status'> }) {
  const { version, renderer, uptimeSeconds, frames, limitingBudgets, library } = status;
  return (
    <Panel title="Engine">
      <div className="muted figures">
        <p>{dotted(`Ledloom ${version}`, renderer)}</p>
        <p>
          {dotted(
            `Up for ${durationOf(uptimeSeconds)}`,
            `${count(frames.sent, 'frame')} sent`,
            `${frames.repeated.toLocaleString('en')} repeated`,
          )}
        </p>
      </div>
      {limitingBudgets.length > 0 && (
        <Callout>Dimmed to stay within the power budget: {limitingBudgets.join(', ')}</Callout>
      )}
      {library.refused > 0 && (
        <Callout>{count(library.refused, 'shader')} in the library cannot be used.</Callout>
      )}
    </Panel>
  );
}
