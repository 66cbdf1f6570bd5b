import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { fromBuffer, toBuffer } from 'osc-min';
import { onTestFinished, vi } from 'vitest';
import { Controllers } from '../../../api/controllers/controllers.ts';
import { TimeCodeSource } from '../../../api/controllers/time-code.ts';
import { createCall } from '../../../api/wrapper/call.ts';
import { Store } from '../../../api/wrapper/store.ts';
import { compileRig } from '../../../engine/rig/compile.ts';
import { listNetworks } from '../../../workers/output/networks.ts';
import { Desk } from '../../support/desk.ts';

export const OPERATOR = { surface: 'rest', name: 'test', scopes: ['read', 'control', 'configure', 'live'] };
export const until = (check) => vi.waitFor(check, { timeout: 15_000, interval: 5 });

/** A socket on loopback that keeps what it is sent. */
export async function openSocket(address = '127.0.0.1', port = 0, reuseAddr = false) {
  const socket = createSocket({ type: 'udp4', reuseAddr });
  const packets = [];
  socket.on('message', (packet) => packets.push(packet));
  await once(socket.bind(port, address), 'listening');
  let closing;
  const close = () => (closing ??= new Promise((closed) => socket.close(closed)));
  onTestFinished(close);
  const send = (packet, to) => new Promise((sent) => socket.send(packet, to, '127.0.0.1', sent));
  return { port: socket.address().port, packets, send, close };
}

export async function freePort() {
  const { port, close } = await openSocket();
  await close();
  return port;
}

export const oscPacket = (address, ...args) => toBuffer({ address, args });
export const readFeedback = (packets) =>
  packets.map((packet) => fromBuffer(packet)).map(({ address, args }) => [address, args[0].value]);

/** The controllers over the real wrapper and store, with no workers or disk, on a clock that the test turns. */
export async function openBooth({ midiPorts = undefined } = {}) {
  const runtime = { compileRig, setPlan() {}, setRig() {} };
  const store = new Store(new Desk().state, { runtime, save: async () => {}, onWarning() {} });
  const booth = { time: 100, calls: [], warnings: [], codes: [] };
  const now = () => booth.time;
  const controllers = new Controllers({
    state: () => store.state,
    now,
    cid: '11111111-2222-4333-8444-555555555555',
    output: { listNetworks, sendsFrom: () => false },
    timeCode: new TimeCodeSource().on('code', (code) => booth.codes.push(code)),
    onWarning: (message) => booth.warnings.push(message),
    midiPorts,
    call: (name, input, options) => (booth.calls.push([name, input]), direct(name, input, options)),
  });
  store.on('change', ({ changed }) => controllers.follow(changed));
  const direct = createCall(store, {
    now,
    controllers,
    renderer: { progress: () => ({ settling: false }), setAside: [] },
  });
  const call = async (name, input = {}, caller = OPERATOR) =>
    (await controllers.answeringWhenReady(direct)(name, input, { caller })).data;
  onTestFinished(() => controllers.close());
  for (const [number, name] of [
    [1, 'Opening'],
    [2.1, 'Big Drop'],
    [3, 'constructor'],
    [205, 'Late'],
  ])
    await call('record_cue', {
      number,
      name,
      contents: { source: { path: '/sources/plain' }, palette: 'ice' },
    });

  return Object.assign(booth, {
    call,
    controllers,
    live: () => call('get_live_state'),
    /** Waits until all that has arrived has had its turn. */
    idle: () => until(() => controllers['dispatcher']['busy'] && Promise.reject(new Error('busy'))),
  });
}
