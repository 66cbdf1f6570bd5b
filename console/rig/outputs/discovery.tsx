import { Check, Plus, Radar } from 'lucide-react';
import { useState } from 'react';
import type { ArtnetNode, Discovered } from '../../../engine/rig/network-schema.ts';
import { client } from '../../link/connection.ts';
import { Button } from '../../ui/button.tsx';
import { Callout, Problem, Row } from '../../ui/layout.tsx';
import { useNetworks } from '../calls.ts';
import { Lines } from '../parts.tsx';
import styles from '../rig.module.css';

interface DiscoveryProps {
  onPick: (node: ArtnetNode) => unknown;
  isPicked: (node: ArtnetNode) => boolean;
}

function describe({ host, outputUniverses: universes }: ArtnetNode): string {
  if (universes.length === 0) return host;
  return `${host} · universe${universes.length > 1 ? 's' : ''} ${universes.join(', ')}`;
}

/** It polls only the network whose button is pressed. */
export function Discovery({ onPick, isPicked }: DiscoveryProps) {
  const networks = useNetworks();
  const [search, setSearch] = useState<{ on: string; found?: Discovered; error?: unknown }>();
  const searching = search && !search.found && !search.error;
  const interfaces = new Map(
    networks.toSorted((a, b) => Number(a.loopback) - Number(b.loopback)).map((each) => [each.name, each]),
  );

  async function run(on: string) {
    setSearch({ on });
    try {
      setSearch({ on, found: (await client.call('discover_artnet_nodes', { interface: on })).data });
    } catch (error) {
      setSearch({ on, error });
    }
  }

  return (
    <>
      <Row>
        {[...interfaces.values()].map(({ name, address, loopback }) => (
          <Button
            key={name}
            icon={Radar}
            disabled={searching}
            onClick={() => void run(name)}
            style={{ maxWidth: '100%' }}
          >
            <span className="ellipsis">Search {loopback ? 'this machine' : `${name} (${address})`}</span>
          </Button>
        ))}
      </Row>
      <Problem error={search?.error} />
      {searching && <Callout tone="plain">Listening for nodes…</Callout>}
      {search?.found?.warning && <Callout>{search.found.warning}</Callout>}
      {search?.found?.nodes.length === 0 && (
        <Callout tone="plain">
          No node answered. Check its cable, and that its address is in the same network, or type its address.
        </Callout>
      )}
      {!!search?.found?.nodes.length && (
        <div role="group" aria-label="Nodes found" className={styles.choices}>
          {search.found.nodes.map((node) => (
            <Button
              key={node.host}
              icon={isPicked(node) ? Check : Plus}
              pressed={isPicked(node)}
              onClick={() => isPicked(node) || onPick(node)}
            >
              <Lines title={node.name || node.longName || node.host} note={describe(node)} />
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
