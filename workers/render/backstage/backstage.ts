import type { ChildProcess } from 'node:child_process';
import { shaderRejected } from '../../../engine/formats/isf/rejection.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { Backoff } from '../../shared/backoff.ts';
import { startChild } from '../../shared/launch.ts';
import { patience } from '../../shared/patience.ts';
import { countRestart } from '../../shared/restarts.ts';
import { endingWithEngine } from '../../shared/reaper.ts';
import type { Auditioner } from '../contract.ts';
import type { Answer, Job, Reply, Request } from './protocol.ts';
import type { Studio } from './studio.ts';

const TIMEOUT_SECONDS: Record<Job, number> = { compile: 30, audition: 10, decodePicture: 10, drawLook: 20 };
const MAX_WAITING = 128;
const RESTART_SECONDS = { first: 0.5, longest: 60, steady: 10 };
/** A driver keeps some memory of every program that it has compiled. A few large pictures are no such growth. */
const WORN_OUT = { residentBytes: 400e6, jobs: 50 };
const CRASHED: Reply = { fault: 'Drawing it crashed the graphics driver.' };

export function auditionerOf(backstage: Backstage): Auditioner {
  return {
    audition: (shader, workload) => backstage.run('audition', shader, workload),
    decodePicture: (files) => backstage.run('decodePicture', files),
  };
}

/** A studio in a child process, which is killed if a job hangs and started again for the next. */
export class Backstage {
  private child: ChildProcess | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly backoff = new Backoff(RESTART_SECONDS);
  private waiting = 0;
  private jobsOfChild = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private closed = false;

  /** With `idleSeconds` the process starts on demand, and gives its memory back when unused for that long. */
  constructor(private readonly options: { software: boolean; idleSeconds?: number }) {
    if (options.idleSeconds === undefined) this.start();
  }

  async run<J extends Job>(
    job: J,
    ...parameters: Parameters<Studio[J]>
  ): Promise<Awaited<ReturnType<Studio[J]>>> {
    if (this.waiting >= MAX_WAITING) {
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `${MAX_WAITING} renders are already waiting.`,
        'Try again shortly.',
      );
    }
    this.waiting++;
    const ask = () => this.ask({ job, parameters });
    // The child may have died of something else, so a job is to blame only if it ends a second one too.
    const turn = this.queue.then(ask).then((reply) => (reply === CRASHED ? ask() : reply));
    this.queue = turn;
    const reply = await turn;
    this.waiting--;
    if ('result' in reply) return reply.result as Awaited<ReturnType<Studio[J]>>;
    if (job === 'audition' || reply.code === 'SHADER_REJECTED') throw shaderRejected(reply.fault, reply.hint);
    throw new Refusal(
      reply.code ?? 'RENDERER_UNAVAILABLE',
      reply.fault,
      reply.hint ?? 'Try again, or try a lighter look.',
    );
  }

  close(): void {
    this.closed = true;
    this.stop();
  }

  private ask(request: Request): Promise<Reply> {
    if (this.closed) return Promise.resolve({ fault: 'The engine is shutting down.' });
    clearTimeout(this.idleTimer);
    const child = this.child ?? this.start();
    const { idleSeconds } = this.options;
    const seconds = TIMEOUT_SECONDS[request.job] * patience();
    return new Promise((resolve) => {
      const finish = (reply: Answer) => {
        clearTimeout(timer);
        child.off('message', finish).off('close', crashed);
        if (++this.jobsOfChild >= WORN_OUT.jobs && (reply.residentBytes ?? 0) > WORN_OUT.residentBytes) {
          this.stop();
          if (!this.closed) this.start();
        }
        if (idleSeconds) this.idleTimer = setTimeout(() => this.stop(), idleSeconds * 1000).unref();
        resolve(reply);
      };
      const crashed = () => finish(CRASHED);
      const timer = setTimeout(() => {
        this.stop();
        finish({ fault: `Compiling and drawing it did not finish in ${seconds} s.` });
      }, seconds * 1000);
      child.on('message', finish).on('close', crashed).send(request);
    });
  }

  private start(): ChildProcess {
    const child = endingWithEngine(() =>
      startChild('dist/workers/render/backstage/child.js', this.options.software ? ['--software'] : [], {
        serialization: 'advanced',
      }),
    );
    // Whatever caused an error also closes the child, and `ask` answers for that.
    child.on('error', () => undefined);
    child.on('close', () => {
      if (this.child !== child) return;
      this.child = undefined;
      countRestart('backstage');
      if (this.options.idleSeconds === undefined)
        this.backoff.schedule(() => this.closed || this.child || this.start());
    });
    this.jobsOfChild = 0;
    return (this.child = child);
  }

  private stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}
