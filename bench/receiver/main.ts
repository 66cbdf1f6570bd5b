import { answerParent } from '../child.ts';
import { PolledSocket } from './socket.ts';
import { Tally } from './tally.ts';

const POLL_MS = 5;

const socket = new PolledSocket();
let tally: Tally | undefined;
let overflowsAtStart = 0;

const onPacket = (start: number, end: number) => tally?.add(socket, start, end);
const drain = () => socket.drain(onPacket);
setInterval(drain, POLL_MS);

const methods = {
  port: () => socket.port,
  drain,
  begin({ universes, keepsPicture = false }: { universes: number; keepsPicture?: boolean }) {
    tally = undefined;
    drain();
    tally = new Tally(universes, keepsPicture);
    overflowsAtStart = socket.overflows();
  },
  /** What has arrived since `begin`. */
  read() {
    drain();
    const { frames, packets, picture } = tally!;
    return {
      frames,
      packets,
      picture,
      lost: tally!.lost(),
      overflows: socket.overflows() - overflowsAtStart,
    };
  },
};
answerParent(methods);

export type ReceiverMethods = typeof methods;
