import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { errorCode, SEND_BUFFER_BYTES, type OpenSocket } from './socket.ts';

/** One system call a packet, on any system. */
export const openPlainSocket: OpenSocket = async (address, port, onError) => {
  const socket = createSocket({ type: 'udp4', sendBufferSize: SEND_BUFFER_BYTES });
  try {
    await once(socket.bind(), 'listening');
    socket.setBroadcast(true);
    socket.connect(port, address);
    await once(socket, 'connect');
  } catch (error) {
    socket.close();
    throw error;
  }
  const report = (error: Error | null) => error && onError(errorCode(error));
  socket.on('error', report);

  return {
    send({ packets }, first) {
      let next = first;
      // Node queues without limit what the system will not take yet.
      while (next < packets.length && socket.getSendQueueCount() === 0) socket.send(packets[next++]!, report);
      return next;
    },
    get draining() {
      return socket.getSendQueueCount() > 0;
    },
    close: () => socket.close(),
  };
};
