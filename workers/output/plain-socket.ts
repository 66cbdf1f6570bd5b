import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { errorCode, SEND_BUFFER_BYTES, type OpenSocket } from './socket.ts';

/** One system call a packet, on any system. */
export const openPlainSocket: OpenSocket = async ({ to, port, via }, onError) => {
  const socket = createSocket({
    type: 'udp4',
    sendBufferSize: SEND_BUFFER_BYTES,
    // Addresses are numbers by now, and Node's own look-up would put off each packet to the next tick.
    lookup: (address, _options, done) => done(null, address, 4),
  });
  try {
    const listening = once(socket, 'listening');
    socket.bind(0, via?.address);
    await listening;
    socket.setBroadcast(true);
    if (via) socket.setMulticastInterface(via.address);
    if (typeof to === 'string') {
      socket.connect(port, to);
      await once(socket, 'connect');
    }
  } catch (error) {
    socket.close();
    throw error;
  }
  const report = (error: Error | null) => error && onError(errorCode(error));
  socket.on('error', report);

  return {
    port: socket.address().port,
    send({ packets }, first, limit) {
      const end = Math.min(packets.length, first + limit);
      let next = first;
      // Node queues without limit what the system will not take yet.
      while (next < end && socket.getSendQueueCount() === 0) {
        const packet = packets[next++]!;
        if (typeof to === 'string') socket.send(packet, report);
        else socket.send(packet, port, to(packet), report);
      }
      return next;
    },
    get draining() {
      return socket.getSendQueueCount() > 0;
    },
    close: () => socket.close(),
  };
};
