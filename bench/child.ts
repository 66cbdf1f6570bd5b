import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../engine/package.ts';

/** A process that ends with its scope, or with the benchmark. */
export class Child implements AsyncDisposable {
  readonly #ended: Promise<unknown>;

  constructor(
    readonly name: string,
    readonly process: ChildProcess,
  ) {
    const kill = () => process.kill();
    globalThis.process.once('exit', kill);
    this.#ended = once(process, 'exit').finally(() => globalThis.process.off('exit', kill));
  }

  /** Fails, rather than waits for ever, if the process ends first. */
  whileAlive<T>(work: Promise<T>): Promise<T> {
    const failure = this.#ended.then(() => {
      throw new Error(`${this.name} ended early (${this.process.signalCode ?? this.process.exitCode}).`);
    });
    return Promise.race([work, failure]);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.process.kill();
    await this.#ended;
  }
}

type Methods = Record<string, (input: never) => unknown>;

/** One of the benchmark's own programs, which answers one call at a time through `answerParent`. */
export class Remote<M extends Methods> extends Child {
  /** `within` is a command that runs it, such as `unshare -rn`. */
  constructor(name: string, env: NodeJS.ProcessEnv = {}, within: string[] = []) {
    const [execPath, ...execArgv] = [...within, process.execPath];
    const options = {
      execPath,
      execArgv,
      serialization: 'advanced',
      env: { ...process.env, ...env },
    } as const;
    super(`The ${name}`, fork(packagePath(`dist/bench/${name}/main.js`), options));
  }

  async call<K extends keyof M & string>(method: K, ...[input]: Parameters<M[K]>) {
    this.process.send({ method, input });
    const [reply] = (await this.whileAlive(once(this.process, 'message'))) as [{ result: unknown }];
    return reply.result as Awaited<ReturnType<M[K]>>;
  }
}

export function answerParent(methods: Methods): void {
  process.on('message', ({ method, input }: { method: string; input: never }) => {
    void Promise.resolve(methods[method]!(input)).then((result) => process.send!({ result }));
  });
  process.on('disconnect', () => process.exit());
}
