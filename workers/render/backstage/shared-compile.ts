import { once } from 'node:events';
import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads';
import { type Draw, drawsOf } from '../../../engine/graph/graph.ts';
import type { Structure } from '../../../engine/graph/structure.ts';
import type { Size } from '../../../engine/plan/plan.ts';
import { startThread } from '../../shared/launch.ts';
import type { Painter } from '../painter.ts';
import type { Compiled, Studio } from './studio.ts';

/** A look's programs, which two threads take in turn as each becomes free. */
export interface Share {
  draws: Draw[];
  structure: Structure;
  canvas: Size;
  /** In shared memory: how many have been taken. */
  taken: Int32Array;
}

/** The port is told whether the second thread's programs all compiled. */
export type ToSecondThread = Share & { port: MessagePort };

/** Returns how many this thread took. */
export function compileShare({ draws, structure, canvas, taken }: Share, painter: Painter): number {
  for (let count = 0; ; count++) {
    const draw = draws[Atomics.add(taken, 0, 1)];
    if (!draw) return count;
    painter.precompile(draw, structure, canvas);
  }
}

/** llvmpipe compiles on the thread that draws, so a look of several programs is ready sooner with a second one. */
export class SharedCompile {
  private second: Worker | undefined;

  constructor(private readonly studio: Studio) {}

  async compile(structure: Structure, canvas: Size): Promise<Compiled> {
    try {
      const graph = this.studio.graphOf(structure);
      const taken = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
      // The last draw usually takes longest.
      if (await this.share({ draws: drawsOf(graph).reverse(), structure, canvas, taken }))
        return { graph, omissions: [] };
    } catch {
      // The studio finds out which shader is at fault.
    } finally {
      // Only now, so that it takes no time from the first look.
      this.second ??= this.start();
    }
    return this.studio.compile(structure, canvas);
  }

  private async share(share: Share): Promise<boolean> {
    const { port1, port2 } = new MessageChannel();
    try {
      if (share.draws.length > 1) this.second?.postMessage({ ...share, port: port2 }, [port2]);
      const own = compileShare(share, this.studio.cache.painter);
      if (own === share.draws.length) return true;
      // A thread that ends closes its port.
      const [compiled] = (await Promise.race([once(port1, 'message'), once(port1, 'close')])) as unknown[];
      return compiled === true;
    } finally {
      port1.close();
    }
  }

  private start(): Worker {
    const worker = startThread('dist/workers/render/backstage/second-thread.js');
    worker.on('error', () => undefined).unref();
    return worker;
  }
}
