import type { ReactNode } from 'react';
import type { InputStatus } from '../../../api/contract/controllers.ts';
import { nameOfTrigger } from '../../design/look/mappings.ts';
import { Switch } from '../../ui/fields.tsx';
import { Callout, Panel, Row } from '../../ui/layout.tsx';
import { StateBadge } from '../../ui/state-badge.tsx';
import { counted, dotted } from '../../ui/words.ts';

interface InputProps {
  title: string;
  /** What it is for, shown while it is off. */
  use: string;
  enabled: boolean;
  onSwitch: (enabled: boolean) => unknown;
  status: (InputStatus & { desk?: string | null }) | undefined;
  children: ReactNode;
}

/** OSC, MIDI or a desk: its switch, what it hears, and its settings. */
export function InputPanel({ title, use, enabled, onSwitch, status, children }: InputProps) {
  return (
    <Panel
      title={title}
      tools={<Switch label={`Listen to ${title}`} bare checked={enabled} onChange={onSwitch} />}
    >
      {!enabled && <p className="muted">{use}</p>}
      {enabled && status && (
        <>
          <Row>
            <StateBadge state={status.state} />
            <span className="muted figures ellipsis">
              {dotted(
                counted(status.received, 'message'),
                status.malformed && `${status.malformed} malformed`,
                status.desk && `from ${status.desk}`,
                status.lastHeard && `last ${nameOfTrigger(status.lastHeard)}`,
              )}
            </span>
          </Row>
          {status.problem && <Callout tone="danger">{status.problem}</Callout>}
          {status.lastStranger && (
            <Callout>
              Ignored {counted(status.strangers, 'packet')} from machines that may not send, last from{' '}
              {status.lastStranger}.
            </Callout>
          )}
          {status.lastFailure && (
            <Callout>
              {counted(status.failed, 'message')} failed. The last: {status.lastFailure}
            </Callout>
          )}
        </>
      )}
      {children}
    </Panel>
  );
}
