import { Refusal } from '../../../engine/refusal.ts';
import { DMX_FPS, type InspectCommand, type Inspected } from '../contract.ts';

const PATIENCE_SECONDS = 5;
const PATIENCE_FRAMES = 4;

/** The main thread's end of inspections. */
export class InspectionRequests {
  private readonly waiting = new Map<
    number,
    { command: InspectCommand; resolve(inspected: Inspected): void }
  >();
  private lastId = 0;

  constructor(private readonly post: (command: InspectCommand) => void) {}

  ask(request: Omit<InspectCommand, 'kind' | 'id'>, fps = DMX_FPS): Promise<Inspected> {
    const id = ++this.lastId;
    let timeout: NodeJS.Timeout;
    return new Promise<Inspected>((resolve, reject) => {
      const giveUp = () =>
        reject(
          new Refusal(
            'SHOW_NOT_READY',
            'No frame of this rig has been sent yet.',
            'Check get_status, and try again.',
          ),
        );
      timeout = setTimeout(giveUp, (PATIENCE_SECONDS + PATIENCE_FRAMES / fps) * 1000).unref();
      const command = { kind: 'inspect', id, ...request } as const;
      this.waiting.set(id, { command, resolve });
      this.post(command);
    }).finally(() => {
      clearTimeout(timeout);
      this.waiting.delete(id);
    });
  }

  /** For an output thread that replaces the one that was asked. */
  askAgain(): void {
    for (const { command } of this.waiting.values()) this.post(command);
  }

  answer({ id, time, blackout }: Inspected & { id: number }): void {
    this.waiting.get(id)?.resolve({ time, blackout });
  }
}
