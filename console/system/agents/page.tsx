import { RotateCw } from 'lucide-react';
import type { McpStatus } from '../../../api/contract/mcp.ts';
import { mcpSettingsSchema, type McpSettings, type Settings } from '../../../engine/settings/schema.ts';
import { BrowserAgent } from '../../agent/switch.tsx';
import { useRead } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { NumberField, Switch } from '../../ui/fields.tsx';
import { Callout, Panel, Problem, Row } from '../../ui/layout.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { StateBadge } from '../../ui/state-badge.tsx';
import { Column, Columns } from '../parts/layout.tsx';
import { changeSettings } from '../parts/settings.ts';
import { Connect } from './connect.tsx';

export function AgentsPage() {
  const { data: settings, error } = useRead('get_settings');
  const mcp = useRead('get_status', {}, { everyMs: 1000 }).data?.mcp;
  if (!settings || !mcp) return <Problem error={error} />;
  return (
    <Columns>
      <Connect mcp={mcp} settings={settings} />
      <Column>
        <Server mcp={mcp} settings={settings} />
        <BrowserAgent />
      </Column>
    </Columns>
  );
}

function Server({ mcp: { state, url, reason }, settings }: { mcp: McpStatus; settings: Settings }) {
  const { enabled, readOnly, remote, port } = settings.mcp;
  const change = (mcp: Partial<McpSettings>) => changeSettings({ mcp });
  const restart = (
    <Button icon={RotateCw} disabled={state === 'off'} onClick={() => void act('restart_mcp_server')}>
      Restart
    </Button>
  );
  return (
    <Panel title="MCP server" tools={restart}>
      <Row>
        <StateBadge state={state} />
        {url && <code className="muted">{url}</code>}
      </Row>
      {enabled && reason && <Callout tone={state === 'failed' ? 'danger' : 'warn'}>{reason}</Callout>}
      <Switch label="Run the server" checked={enabled} onChange={(enabled) => change({ enabled })} />
      <Switch label="Agents may only look" checked={readOnly} onChange={(readOnly) => change({ readOnly })} />
      <Switch
        label="Agents without a token may change a running show"
        checked={settings.mcpLive}
        onChange={(mcpLive) => changeSettings({ mcpLive })}
      />
      <Switch
        label="Accept other machines, with a token"
        checked={remote}
        onChange={(remote) => change({ remote })}
      />
      <Disclosure>
        <NumberField
          label="Port"
          {...limitsOf(mcpSettingsSchema.shape.port)}
          value={port}
          onCommit={(port) => change({ port })}
        />
      </Disclosure>
    </Panel>
  );
}
