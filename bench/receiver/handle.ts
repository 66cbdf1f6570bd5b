import { Remote } from '../child.ts';
import type { ReceiverMethods } from './main.ts';

export type Reception = ReturnType<ReceiverMethods['read']>;

/** An Art-Net receiver on a loopback port, in a process of its own. */
export class Receiver extends Remote<ReceiverMethods> {
  constructor() {
    super('receiver');
  }

  async read(): Promise<Reception> {
    const reception = await this.call('read');
    if (reception.overflows > 0) {
      throw new Error(
        `The receiver's own buffer dropped ${reception.overflows} packets, so the run says nothing of the ` +
          'sender. Allow a larger one: sudo sysctl -w net.core.rmem_max=134217728',
      );
    }
    return reception;
  }
}
