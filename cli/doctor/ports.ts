import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { VERSION_HEADER } from '../../api/contract/headers.ts';
import { HEALTH_ROUTE } from '../../api/contract/monitor.ts';
import { API_PREFIX } from '../../api/contract/operation.ts';
import type { Problem } from '../../api/contract/problem.ts';
import { dmxBindings } from '../../api/controllers/dmx-bindings.ts';
import { type Binding, LOOPBACK } from '../../api/controllers/udp.ts';
import type { Network } from '../../engine/rig/network-schema.ts';
import type { State } from '../../engine/state.ts';
import { ARTNET_PORT } from '../../workers/output/polls/port.ts';
import { engineUrl } from '../engine-url.ts';
import type { ServeFlags } from '../serve.ts';
import { type Finding, findingsOf } from './finding.ts';

const PATIENCE_MS = 10_000;

type Flags = Pick<ServeFlags, 'host' | 'port' | 'mcp' | 'mcpPort'>;
interface Port extends Binding {
  use: string;
  kind: 'TCP' | 'UDP';
  /** How to have another. */
  choice: string;
}

const { ok, warning, failure } = findingsOf('ports');
const labelOf = ({ use, kind, port, address }: Port) => `${use}: ${kind} ${port} on ${address}`;

/** `running`: an engine has the data folder, and so is expected to hold its ports. */
export async function checkPorts(flags: Flags, state: State, networks: Network[], running: boolean) {
  const choice = 'choose another with --host and --port';
  const api: Port = { use: 'API', kind: 'TCP', address: flags.host, port: flags.port, choice };
  const code = await bindError(api);
  const engine = code === 'EADDRINUSE' ? await askEngine(api, running) : undefined;
  const elsewhere = `${labelOf(api)} is not where the running engine listens.`;
  const findings = engine ?? [
    running ? warning(elsewhere, 'Give the same --host and --port as to serve.') : judge(api, code),
  ];

  const others = portsOf(flags, state, networks);
  for (const port of others) {
    const code = await bindError(port);
    if (code !== 'EADDRINUSE') findings.push(judge(port, code));
    else if (running || engine)
      findings.push(ok(`${labelOf(port)} is in use, as it is while an engine runs.`));
    else findings.push(judge(port, port.shared ? await bindError(port, true) : code, port.shared));
  }
  const unused = ['MCP', 'OSC', 'Art-Net input'].filter((use) => !others.some((port) => port.use === use));
  return unused.length > 0
    ? [...findings, ok(`Off, and so without a port: ${unused.join(', ')}.`)]
    : findings;
}

/** Those that the engine listens on besides the API's. Sending takes none. */
function portsOf(flags: Flags, state: State, networks: Network[]): Port[] {
  const { mcp, osc, allowedSenders } = state.settings;
  const ports: Port[] = [];
  const add = (use: string, kind: Port['kind'], choice: string, binding: Binding) =>
    ports.push({ use, kind, choice, ...binding });
  if (flags.mcp && mcp.enabled) {
    const binding = { address: mcp.remote ? '0.0.0.0' : LOOPBACK, port: flags.mcpPort ?? mcp.port };
    add('MCP', 'TCP', 'choose another with --mcp-port', binding);
  }
  if (osc.enabled) {
    const binding = { address: allowedSenders.length > 0 ? '0.0.0.0' : LOOPBACK, port: osc.port };
    add('OSC', 'UDP', 'change the setting osc.port', binding);
  }
  for (const [protocol, use] of [
    ['artnet', 'Art-Net input'],
    ['sacn', 'sACN input'],
  ] as const)
    for (const binding of dmxBindings(state, protocol, networks))
      add(use, 'UDP', 'change the setting dmxInput.port', binding);
  for (const { name, broadcast } of networks)
    if (state.rig.outputs.some((output) => output.answerPolls && output.interface === name))
      add('Art-Net polls', 'UDP', 'turn answerPolls off', {
        address: broadcast,
        port: ARTNET_PORT,
        shared: true,
      });
  return ports;
}

function judge(port: Port, code: string | undefined, sharing = false): Finding {
  const label = labelOf(port);
  if (!code) return ok(`${label} ${sharing ? 'can be shared with the program that has it' : 'is free'}.`);
  if (code === 'EADDRINUSE')
    return failure(`${label} is held by another program.`, `Stop that program, or ${port.choice}.`);
  const cause = code === 'EACCES' ? 'Ports below 1024 need root' : "It may not be this machine's address";
  return failure(`${label} cannot be opened (${code}).`, `${cause}: ${port.choice}.`);
}

/** Opens the port for an instant. Unless `sharing`, that can take no packet from a program that listens there. */
async function bindError({ kind, address, port }: Port, sharing = false): Promise<string | undefined> {
  const socket =
    kind === 'TCP'
      ? createServer((client) => client.destroy()).listen(port, address)
      : createSocket({ type: 'udp4', reuseAddr: sharing }).bind(port, address);
  const code = await once(socket, 'listening').then(
    () => undefined,
    (error: NodeJS.ErrnoException) => error.code,
  );
  await new Promise<void>((closed) => socket.close(() => closed()));
  return code;
}

/** Undefined unless it is Ledloom that answers. */
async function askEngine(api: Port, onThisFolder: boolean): Promise<Finding[] | undefined> {
  const url = engineUrl(api.address, api.port) + API_PREFIX + HEALTH_ROUTE;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(url, { redirect: 'manual', signal }).catch(() => undefined);
  const engine = findingsOf('engine');
  const restart = "Read the engine's log, and restart it if this lasts.";
  if (signal.aborted && onThisFolder)
    return [engine.failure(`The engine does not answer at ${url}.`, restart)];
  const version = response?.headers.get(VERSION_HEADER);
  if (!response || !version) return void response?.body?.cancel();
  const { detail } = (await response.json()) as Partial<Problem>;
  const held = `${labelOf(api)} is held by Ledloom ${version}`;
  return [
    onThisFolder
      ? ok(`${held}.`)
      : warning(
          `${held}, on another data folder.`,
          'Give its --data, or another --port for a second engine.',
        ),
    detail ? engine.failure(detail, restart) : engine.ok('Frames are flowing.'),
  ];
}
