import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

export type Loopback = Awaited<ReturnType<typeof startLoopback>>;

/** Two sockets that swallow everything, and `pin`, which leaves an input nowhere else to reach. */
export async function startLoopback() {
  const host = '127.0.0.1';
  const udp = createSocket('udp4').bind(0, host);
  const tcp = createServer((socket) => socket.destroy()).listen(0, host);
  await Promise.all([once(udp, 'listening'), once(tcp, 'listening')]);
  const url = `tcp://${host}:${tcp.address().port}`;
  const none = undefined;

  const output = { host, port: udp.address().port, delivery: none, interface: none, answerPolls: none };
  const video = ({ kind, url: given }) => ({ url: kind === 'stream' || given !== undefined ? url : none });
  const feed = ({ source }) => ({
    source: source?.kind === 'stream' ? { kind: 'stream', url } : { kind: 'push' },
  });
  const off = (input, field) => [field, input[field] && { ...input[field], enabled: false }];
  const PINS = new Map(
    Object.entries({
      create_dmx_output: () => output,
      update_dmx_output: () => output,
      discover_artnet_nodes: () => ({ interface: 'no such interface' }),
      import_file: () => ({ useHosts: none }),
      create_video_output: video,
      update_video_output: video,
      create_input: feed,
      update_input: feed,
      // Nothing listens or opens a device, and the fuzzer is not locked out.
      update_settings: (input) => ({
        ...Object.fromEntries(['mcp', 'audio', 'osc', 'midi', 'dmxInput'].map((field) => off(input, field))),
        requireKey: none,
      }),
    }),
  );

  /** Batches, macros, mappings, schedule entries and socket messages hold `{operation, input}` too. */
  function pin(value) {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(pin);
    const copy = Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, pin(inner)]));
    const pinned = PINS.get(copy.operation)?.(copy.input ?? {});
    return pinned ? { ...copy, input: JSON.parse(JSON.stringify({ ...copy.input, ...pinned })) } : copy;
  }

  return { pin, close: () => [udp.close(), tcp.close()] };
}
