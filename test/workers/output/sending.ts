import { onTestFinished } from 'vitest';
import { compileRig } from '../../../engine/rig/compile.ts';
import { Sender } from '../../../workers/output/sender.ts';
import { startReceiver } from '../../support/udp-receiver.ts';

export const SOURCE = { cid: '00112233-4455-6677-8899-aabbccddeeff', sourceName: 'Ledloom' };

/** What LED `led` shows in the frames of these tests. No byte is 0, and the pattern does not repeat by universe. */
export const colorOf = (led: number) => [0, 1, 2, 3].map((part) => 1 + ((4 * led + part) % 251));

export function frameOf(ledCount: number) {
  return new Uint8Array(4 * ledCount).map((_, byte) => 1 + (byte % 251));
}

export async function listen(options?: Parameters<typeof startReceiver>[0]) {
  const receiver = await startReceiver(options);
  onTestFinished(() => receiver.close());
  return receiver;
}

/** A port on loopback where nothing listens. */
export async function closedPort() {
  const receiver = await startReceiver({ host: '127.0.0.9' });
  await receiver.close();
  return { host: receiver.host, port: receiver.port };
}

export function createSender(options: object = {}) {
  const sender = new Sender({ ...SOURCE, ...options });
  onTestFinished(() => sender.close());
  let frame = frameOf(0);
  return {
    sender,
    async use(rig: Parameters<typeof compileRig>[0]) {
      const { routes, leds } = compileRig(rig);
      frame = frameOf(leds.count);
      sender.adopt(sender.prepare(routes));
      await sender.ready();
    },
    async send(frames = 1) {
      for (let count = 0; count < frames; count++) {
        sender.send(frame);
        do await new Promise(setImmediate);
        while (!sender.flush());
      }
    },
  };
}
