import { Refusal } from '../../engine/refusal.ts';
import type { Call } from '../wrapper/call.ts';

/** How many calls came through each surface, by how they ended: `ok`, or an error code. */
export class CallCounts {
  private readonly counts = new Map<string, { surface: string; result: string; count: number }>();

  counting(call: Call): Call {
    return async (name, input, options) => {
      let result = 'ok';
      try {
        return await call(name, input, options);
      } catch (error) {
        result = error instanceof Refusal ? error.code : 'INTERNAL_ERROR';
        throw error;
      } finally {
        this.add(options.caller.surface, result);
      }
    };
  }

  list() {
    return [...this.counts.values()];
  }

  private add(surface: string, result: string): void {
    const key = `${surface} ${result}`;
    if (!this.counts.has(key)) this.counts.set(key, { surface, result, count: 0 });
    this.counts.get(key)!.count++;
  }
}
