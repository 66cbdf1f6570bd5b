import type { Output, ProtocolName } from '../../engine/rig/output-schema.ts';
import type { Patch } from '../../engine/rig/schema.ts';

export const PROTOCOL_LABELS: Record<ProtocolName, string> = { artnet: 'Art-Net', sacn: 'sACN', ddp: 'DDP' };

export const addressText = ({ universe, address }: Omit<Patch, 'output'>) =>
  universe === undefined ? `${address}` : `${universe}/${address}`;

export function destinationText({
  protocol,
  host,
  port,
  delivery = 'unicast',
  interface: via,
}: Output): string {
  const target = host ?? (delivery === 'unicast' ? 'no address' : delivery);
  return `${PROTOCOL_LABELS[protocol]} · ${target}${host && port ? `:${port}` : ''}${via ? ` on ${via}` : ''}`;
}
