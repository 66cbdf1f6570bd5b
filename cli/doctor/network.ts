import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { compileRig } from '../../engine/rig/compile.ts';
import type { Destination } from '../../engine/rig/destination.ts';
import type { Network } from '../../engine/rig/network-schema.ts';
import type { Route } from '../../engine/rig/routes.ts';
import type { Rig } from '../../engine/rig/schema.ts';
import { describeTrouble } from '../../workers/output/handle.ts';
import { isOn } from '../../workers/output/networks.ts';
import { findPath } from '../../workers/output/path.ts';
import { errorCode } from '../../workers/output/socket.ts';
import { withHint } from '../print.ts';
import { bitsPerSecond, checkBandwidth, describeLink, linkOf } from './bandwidth.ts';
import { type Finding, findingsOf } from './finding.ts';

const { ok, warning, failure } = findingsOf('outputs');

/** The interfaces, each output's way out, and what that asks of each interface. Nothing is sent to an output. */
export async function checkNetwork(rig: Rig, networks: Network[]): Promise<Finding[]> {
  let routes: Route[];
  try {
    ({ routes } = compileRig(rig));
  } catch (error) {
    return [
      ...checkInterfaces(networks),
      failure(withHint(error), 'Mend rig.json, or restore rig.json.bak.'),
    ];
  }
  const ways = await Promise.all(routes.map((route) => checkRoute(route, networks)));
  const needs = new Map<string, number>();
  ways.forEach(({ via }, index) => {
    if (!via || via.loopback) return;
    // An alias such as eth0:1 shares its interface's wire.
    const name = via.name.replace(/:.*/, '');
    needs.set(name, (needs.get(name) ?? 0) + bitsPerSecond(routes[index]!, rig.canvas.fps));
  });
  return [
    ...checkInterfaces(networks),
    ...ways.map(({ finding }) => finding),
    ...(ways.length === 0 ? [ok('None has both a destination and something patched.')] : []),
    ...[...needs].map(([name, bits]) => checkBandwidth(name, bits, linkOf(name))),
  ];
}

function checkInterfaces(networks: Network[]): Finding[] {
  const interfaces = findingsOf('interfaces');
  const findings = networks
    .filter(({ loopback }) => !loopback)
    .map(({ name, address, netmask }) =>
      interfaces.ok(`${name} has ${address}, mask ${netmask}, ${describeLink(linkOf(name))}.`),
    );
  const hint = "Plug in the controllers' network, and give the interface an address in it.";
  return findings.length > 0 ? findings : [interfaces.warning('None is up with an IPv4 address.', hint)];
}

async function checkRoute({ output, destination }: Route, networks: Network[]) {
  const subject = `"${output.name}" (${destination.label})`;
  try {
    const { via, direct } = await findWay(destination, networks);
    if (via?.loopback) return { via, finding: ok(`${subject} is on this machine.`) };
    if (direct) return { via, finding: ok(`${subject} is on the network of ${via!.name}.`) };
    const finding = warning(
      `${subject} is on no network of ${via?.name ?? 'this machine'}, so it can be reached only through a router.`,
      "If the controller is plugged in here, give this machine an address in the controller's network.",
    );
    return { via, finding };
  } catch (error) {
    const hint =
      "Check the cable, the output's host and interface, and this machine's address in that network.";
    return { finding: failure(`"${output.name}": ${describeTrouble(destination, errorCode(error))}`, hint) };
  }
}

async function findWay(destination: Destination, networks: Network[]) {
  const { to, port, via: named } = await findPath(destination);
  const withAddress = (wanted: string) => networks.find(({ address }) => address === wanted);
  if (typeof to !== 'string') return { via: withAddress(named!.address), direct: true };
  if (!named && withAddress(to)) return { via: networks.find(({ loopback }) => loopback), direct: true };
  const via = withAddress(named?.address ?? (await sourceAddressFor(to, port)));
  const onItsWire = networks.some((network) => network.name === via?.name && isOn(network, to));
  return { via, direct: onItsWire || (via !== undefined && to === '255.255.255.255') };
}

/** Connecting a UDP socket makes the system choose a route, and sends nothing. */
async function sourceAddressFor(address: string, port: number): Promise<string> {
  const socket = createSocket('udp4');
  try {
    await once(socket.bind(), 'listening');
    socket.setBroadcast(true);
    socket.connect(port, address);
    await once(socket, 'connect');
    return socket.address().address;
  } finally {
    socket.close();
  }
}
