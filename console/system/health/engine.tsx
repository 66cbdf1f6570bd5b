import type { OutputOf } from '../../../api/client/client.ts';
import { RESTARTED_PARTS, type RestartedPart } from '../../../engine/restart-schema.ts';
import { forOperators } from '../../link/advice.ts';
import { act } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Badge, Callout, Panel, Row } from '../../ui/layout.tsx';
import { counted, dotted } from '../../ui/words.ts';
import { durationOf } from '../parts/words.ts';

type Status = OutputOf<'get_status'>;

const PARTS: Record<RestartedPart, string> = {
  renderer: 'Renderer',
  output: 'Output',
  pool: 'Previews and imports',
  media: 'Media',
  audio: 'Audio',
  video: 'Video outputs',
  ffmpeg: 'ffmpeg',
  backstage: 'Shader compiler',
  mcp: 'MCP server',
};

/** What keeps the lights from showing what they should, now. */
export function Troubles({ status: { slow, setAside, limitingBudgets } }: { status: Status }) {
  return (
    <>
      {setAside.length > 0 && (
        <Callout tone="danger">
          <Row>
            <p>{setAside.map(({ message }) => forOperators(message)).join('\n')}</p>
            <Button
              title="If it still hangs, the wall freezes for some seconds"
              onClick={() => void act('readmit_looks')}
            >
              Try again
            </Button>
          </Row>
        </Callout>
      )}
      {slow && <Callout>{forOperators(slow.message)}</Callout>}
      {limitingBudgets.length > 0 && (
        <Callout>Dimmed to stay within the power budget: {limitingBudgets.join(', ')}</Callout>
      )}
    </>
  );
}

export function EnginePanel({ status }: { status: Status }) {
  const { version, renderer, uptimeSeconds, frames, restarts, library } = status;
  const restarted = RESTARTED_PARTS.filter((part) => restarts[part] > 0);
  return (
    <Panel title="Engine">
      <div className="muted figures">
        <p>{dotted(`Ledloom ${version}`, renderer)}</p>
        <p>
          {dotted(
            `Up for ${durationOf(uptimeSeconds)}`,
            `${counted(frames.sent, 'frame')} sent`,
            `${frames.repeated.toLocaleString('en')} repeated`,
            restarted.length === 0 && 'no restarts',
          )}
        </p>
      </div>
      {restarted.length > 0 && (
        <Row>
          {restarted.map((part) => (
            <Badge key={part} tone="warn">
              {PARTS[part]}: {counted(restarts[part], 'restart')}
            </Badge>
          ))}
        </Row>
      )}
      {library.refused > 0 && (
        <Callout>{counted(library.refused, 'shader')} in the library cannot be used.</Callout>
      )}
    </Panel>
  );
}
