import type { Reading } from '../formats/import/reader.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import type { ReadOutput } from '../formats/setups/setup.ts';
import { findOutput } from '../rig/edits.ts';
import { MULTICAST_GROUP } from '../rig/output-rules.ts';
import { outputSchema, type Output, type ProtocolName } from '../rig/output-schema.ts';
import type { Rig } from '../rig/schema.ts';
import type { ImportOptions, Report } from './report.ts';

export interface ChosenOutputs {
  /** For each of the file's outputs. Nothing where neither the file nor the call gives a reason for one. */
  byIndex: (Output | undefined)[];
  added: Output[];
}

/** A file never gives an output a destination by itself: only `useHosts` does. */
export function chooseOutputs(
  rig: Rig,
  reading: Reading<unknown>,
  options: ImportOptions,
  report: Report,
): ChosenOutputs {
  const { outputs = [], fixtures } = reading;
  const given = options.output === undefined ? undefined : findOutput(rig, options.output);
  const keys = outputs.map(({ id, name, protocol, host, port }) =>
    JSON.stringify([id, folded(name), protocol, usableHost(host) ?? host, port]),
  );
  const lowestUniverse = new Map<string, number>();
  for (const { output, address, universe = Infinity } of fixtures) {
    if (output === undefined || address === undefined) continue;
    if (address === 'next' && !(outputs[output]!.name ?? outputs[output]!.host)) continue;
    lowestUniverse.set(keys[output]!, Math.min(universe, lowestUniverse.get(keys[output]!) ?? Infinity));
  }

  const added: Output[] = [];
  const chosen = new Map<string, Output>();
  const taken = new Set<Output>();
  const names = new Set<string>();
  outputs.forEach((read, index) => {
    const key = keys[index]!;
    const universe = lowestUniverse.get(key);
    if (chosen.has(key) || universe === undefined) return;
    const host = usableHost(read.host);
    let name = (read.name ?? read.host ?? `Import of ${options.label}`).slice(0, 120).trim() || 'Imported';
    // Lists number the outputs of each controller from 1.
    if (names.has(name) && !read.id) name += ` (${host ?? read.protocol ?? names.size})`.slice(0, 80);
    names.add(name);
    let output = given ?? inRig(rig, { ...read, name, host }, taken);
    if (!output) {
      const protocol = read.protocol ?? protocolFor(universe, reading.usualProtocol);
      const port = outputSchema.shape.port.safeParse(read.port).data;
      const settings = { host: options.useHosts ? host : undefined, port, splitPixels: read.splitPixels };
      const stated = Object.entries(settings).filter(([, value]) => value !== undefined);
      output = { id: options.newId(), name, protocol, sync: false, ...Object.fromEntries(stated) };
      added.push(output);
      if (read.port !== port) report.leaveOut(`Output "${name}"`, `${read.port} is not a UDP port.`);
    }
    if (read.host && !host)
      report.leaveOut(
        `Output "${name}"`,
        `"${read.host}" is not the IPv4 address or host name of one controller.`,
      );
    if (!taken.has(output))
      report.outputs.push({ ...output, created: output === added.at(-1), hostInFile: read.host });
    taken.add(output);
    chosen.set(key, output);
  });
  if (added.some(({ host }) => host === undefined)) {
    report.notes.push(
      'New outputs without a host send nothing. Check their protocol and set a host with update_dmx_output, or import with useHosts.',
    );
  }
  return { byIndex: keys.map((key) => chosen.get(key) ?? given), added };
}

const folded = (name = '') => name.normalize('NFKC').toLowerCase();

function usableHost(text: string | undefined): string | undefined {
  const host = outputSchema.shape.host.safeParse(text).data;
  return MULTICAST_GROUP.test(host ?? '') ? undefined : host;
}

/** The rig's own output that the file names: by id, by name, or else as the only one that sends to its host. */
function inRig(rig: Rig, { id, name, protocol, host, port }: ReadOutput, taken: Set<Output>) {
  const suitable = rig.outputs.filter((output) => output.protocol === (protocol ?? output.protocol));
  const free = suitable.filter((output) => !taken.has(output));
  const atHost = suitable.filter(
    (output) =>
      host &&
      output.host === host &&
      (!port || port === (output.port ?? PROTOCOLS[output.protocol].defaultPort)),
  );
  return (
    free.find((output) => output.id === (id ?? name)) ??
    free.find(
      (output) => folded(output.name) === folded(name) && (!host || !output.host || output.host === host),
    ) ??
    (atHost.length === 1 ? atHost[0] : undefined)
  );
}

function protocolFor(lowestUniverse: number, usual: ProtocolName = 'sacn'): ProtocolName {
  if (lowestUniverse === Infinity) return usual;
  return lowestUniverse === 0 ? 'artnet' : 'sacn';
}
