import { KeyRound } from 'lucide-react';
import { useState } from 'react';
import { MCP_SETUPS, tokenFor, wayToMcp, type McpConnection } from '../../../api/client/mcp-setups.ts';
import { isLoopback } from '../../../api/contract/loopback.ts';
import type { McpStatus } from '../../../api/contract/mcp.ts';
import type { Settings } from '../../../engine/settings/schema.ts';
import { useRead } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { Callout, Panel, Row } from '../../ui/layout.tsx';
import { CopyBox } from '../parts/copy-box.tsx';

/** The set-ups are for a client on the machine that this browser is on. */
export function Connect({ mcp, settings }: { mcp: McpStatus; settings: Settings }) {
  const [client, setClient] = useState('claude-code');
  const [tokens, setTokens] = useState<Record<string, { name: string; secret?: string } | undefined>>({});
  const here = isLoopback(location.hostname);
  const own = useRead('get_mcp_command').data;
  const { mcpUrl, needsToken } = wayToMcp(location.origin, mcp, settings);
  const setup = MCP_SETUPS[client]!;
  const token = tokens[client];
  const connection: McpConnection = {
    engineUrl: location.origin,
    mcpUrl,
    ledloom: here && own ? [own.command, ...own.args] : ['ledloom'],
    token: token?.secret,
  };

  async function makeToken() {
    const made = await act('create_token', tokenFor(client));
    setTokens((all) => ({ ...all, [client]: made }));
  }

  return (
    <Panel title="Connect an agent">
      <Row role="group" aria-label="Client">
        {Object.entries(MCP_SETUPS).map(([id, { label }]) => (
          <Button key={id} pressed={id === client} onClick={() => setClient(id)}>
            {label}
          </Button>
        ))}
      </Row>
      {!here && (!mcpUrl || client === 'claude-desktop') && (
        <Callout>
          This set-up needs Ledloom installed on the agent’s machine.
          {client !== 'claude-desktop' &&
            ' To do without, run the MCP server and let it accept other machines.'}
        </Callout>
      )}
      {needsToken && !token ? (
        <>
          <p className="muted">
            The agent needs a token of its own. It will not be able to change a running show.
          </p>
          <Row>
            <Button icon={KeyRound} tone="primary" onClick={() => void makeToken()}>
              Make a token and show the set-up
            </Button>
          </Row>
        </>
      ) : (
        <>
          <p>{setup.where}:</p>
          <CopyBox what="set-up" text={setup.text(connection)} />
          <p className="muted">
            {token
              ? `It holds the new token “${token.name}”, which is not shown again once you leave this page.`
              : 'This is for an agent on this machine. For one on another, open this page there.'}
          </p>
        </>
      )}
    </Panel>
  );
}
