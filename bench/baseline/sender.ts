import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { protocol } from 'artnet-protocol';
import { CHANNELS_PER_UNIVERSE, LEDS_PER_UNIVERSE } from '../workload.ts';

/** Art-Net the usual way: `artnet-protocol` encodes each packet, and `dgram` sends it. */
export async function createSender(leds: number, port: number) {
  const socket = createSocket('udp4');
  socket.connect(port, '127.0.0.1');
  await once(socket, 'connect');
  const packets = Array.from({ length: Math.ceil(leds / LEDS_PER_UNIVERSE) }, (_, universe) => {
    const channels = Math.min(CHANNELS_PER_UNIVERSE, leds * 3 - universe * CHANNELS_PER_UNIVERSE);
    return new protocol.ArtDmx(0, 0, universe, new Array<number>(channels + (channels % 2)).fill(0));
  });
  let sequence = 0;
  return {
    /** Sends each LED the RGBA pixel at its offset, through a table of levels. Resolves once all has left. */
    send(pixels: Uint8Array, offsets: Uint32Array, levels: Uint8Array): Promise<unknown> {
      sequence = (sequence % 255) + 1;
      return new Promise((resolve) => {
        let led = 0;
        for (const packet of packets) {
          const { data } = packet;
          for (let channel = 0; channel + 2 < data.length; channel += 3) {
            const offset = offsets[led++]!;
            data[channel] = levels[pixels[offset]!]!;
            data[channel + 1] = levels[pixels[offset + 1]!]!;
            data[channel + 2] = levels[pixels[offset + 2]!]!;
          }
          packet.sequence = sequence;
          socket.send(packet.encode(), led === leds ? resolve : undefined);
        }
      });
    },
    [Symbol.dispose]: () => void socket.close(),
  };
}
