import { createInterface } from 'node:readline';
import { packagePath } from '../../../engine/package.ts';
import { Engine } from '../../ledloom/engine.ts';
import type { MainThreadUse } from '../../ledloom/meter-main-thread.ts';
import { timed } from '../../timed.ts';

export interface Timing extends MainThreadUse {
  surface: string;
  work: string;
  ms: number;
  repeated: number;
}

/** An engine that notes what each piece of work costs. What one leaves to do after its reply counts for the next. */
export class TimedEngine extends Engine {
  readonly timings: Timing[] = [];
  readonly #lines = createInterface(this.process.stdout!);
  #repeated: number | undefined;

  constructor(folder: string, software: boolean, nodeOptions: string[] = []) {
    const meter = ['--import', packagePath('dist/bench/ledloom/meter-main-thread.js')];
    super(folder, [...meter, ...nodeOptions], ['--mcp-port', '0', ...(software ? ['--software'] : [])]);
  }

  async time<Result>(surface: string, work: string, run: () => Promise<Result>): Promise<Result> {
    if (this.#repeated === undefined) await this.#read();
    const { ms, result } = await timed(run).catch((cause: Error) => {
      throw new Error(`${work} failed (${surface}): ${cause.message}`, { cause });
    });
    this.timings.push({ surface, work, ms, ...(await this.#read()) });
    return result;
  }

  async #read(): Promise<MainThreadUse & { repeated: number }> {
    const before = this.#repeated ?? 0;
    this.#repeated = (await this.counts()).repeated;
    const use = new Promise<MainThreadUse>((resolve) => {
      const onLine = (line: string) => {
        if (!line.startsWith('{"blockMs"')) return;
        this.#lines.off('line', onLine);
        resolve(JSON.parse(line) as MainThreadUse);
      };
      this.#lines.on('line', onLine);
    });
    this.process.kill('SIGUSR2');
    return { ...(await this.whileAlive(use)), repeated: this.#repeated - before };
  }
}
