import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { invalidField } from '../refusal.ts';
import type { Output, ProtocolName } from './output-schema.ts';

export const MULTICAST_GROUP = /^(22[4-9]|23\d)(\.\d+){3}$/;
const OWN_FIELDS: [keyof Output, ProtocolName][] = [
  ['priority', 'sacn'],
  ['syncUniverse', 'sacn'],
  ['answerPolls', 'artnet'],
];

/**
 * Drops the fields that `given` has made meaningless, such as the host of an output that turns to multicast.
 * Refuses fields of `given` that do not go together.
 */
export function settleOutput(changed: Output, given: Partial<Record<keyof Output, unknown>>): Output {
  const output = { ...changed };
  for (const [field, protocol] of OWN_FIELDS) {
    if (output.protocol === protocol) continue;
    if ((given[field] ?? false) !== false) {
      throw invalidField(field, `only ${PROTOCOLS[protocol].label} has this`, 'Leave it out.');
    }
    delete output[field];
  }
  if (given.delivery && given.delivery !== 'unicast' && !given.host) delete output.host;
  refuseUnclearDestination(output);
  return output;
}

function refuseUnclearDestination(output: Output): void {
  const { protocol, host, delivery = 'unicast' } = output;
  if (host !== undefined && MULTICAST_GROUP.test(host)) {
    const hint =
      'Leave it out, and use sACN with delivery "multicast": each universe then goes to its group.';
    throw invalidField('host', `${host} is a multicast group`, hint);
  }
  if (delivery !== 'unicast' && protocol !== (delivery === 'broadcast' ? 'artnet' : 'sacn')) {
    const hint = 'Art-Net has unicast and broadcast, sACN unicast and multicast, DDP unicast.';
    throw invalidField('delivery', `${PROTOCOLS[protocol].label} has no ${delivery}`, hint);
  }
  const takesHost = delivery === 'unicast' || (delivery === 'broadcast' && host?.endsWith('.255'));
  if (host !== undefined && !takesHost) {
    const hint = 'Leave it out and name an interface, or set delivery to "unicast".';
    throw invalidField('host', `${delivery} does not go to ${host}`, hint);
  }
  // Left to the system, packets for everyone would take the default route, which is often Wi-Fi.
  const needy = delivery !== 'unicast' && host === undefined ? delivery : output.answerPolls && 'answerPolls';
  if (needy && output.interface === undefined) {
    throw invalidField('interface', `${needy} needs one`, 'Take a name from list_network_interfaces.');
  }
}
