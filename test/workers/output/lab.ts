import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { packagePath } from '../../../engine/package.ts';

const AGENT = packagePath('dist/test/workers/output/lab-agent.js');
export const WAIT = { timeout: 30_000, interval: 50 };

const PROBE = ['-rn', 'sh', '-c', 'command -v nsenter && ip link add name one type veth peer name two'];
let allowed;

/** A machine of its own: a network namespace, with a program in it that does what lab-agent.js offers. */
async function startMachine(context, [program, ...flags]: string[]) {
  const agent = spawn(program, [...flags, process.execPath, AGENT], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    serialization: 'advanced',
  });
  context.onTestFinished(() => void agent.kill('SIGKILL'));
  await once(agent, 'message');
  const replies = [];
  agent.on('message', ({ id, result, error }) => replies[id](result, error));
  const enter = ['nsenter', '-t', String(agent.pid), '-U', '-n', '--preserve-credentials'];

  const machine = {
    pid: agent.pid,
    enter,
    call: (name, ...input) =>
      new Promise((resolve, reject) => {
        const id = replies.push((result, error) => (error ? reject(new Error(error)) : resolve(result))) - 1;
        agent.send({ id, name, input });
      }),
    shell: async (script) =>
      (await promisify(execFile)(enter[0], [...enter.slice(1), 'sh', '-ec', script])).stdout,
    /** A program that runs until the test ends. */
    start(...command) {
      const child = spawn(enter[0], [...enter.slice(1), ...command], { stdio: 'ignore' });
      const ended = once(child, 'exit');
      const stop = async () => void (child.kill(), await ended);
      context.onTestFinished(stop);
      return stop;
    },
  };
  await machine.shell('ip link set lo up');
  return machine;
}

/** The machine that Ledloom runs on, cut off from every real network. Skips the test without the rights. */
export async function startLab(context) {
  allowed ??= spawnSync('unshare', PROBE).status === 0;
  context.skip(!allowed, 'needs the right to make network namespaces, and ip, unshare and nsenter');
  const desk = await startMachine(context, ['unshare', '-rn']);

  /** Lays a cable from the desk's interface `name`, at `subnet`.1, to eth0 of `machine`, at `subnet`.2. */
  async function cable(name, subnet, machine) {
    await desk.shell(`ip link add ${name} type veth peer name eth0 netns ${machine.pid}
      ip address add ${subnet}.1/24 brd + dev ${name}; ip link set ${name} up`);
    await machine.shell(`ip address add ${subnet}.2/24 brd + dev eth0; ip link set eth0 up`);
    // The kernel takes a moment to notice the carrier.
    for (const [end, device] of [
      [desk, name],
      [machine, 'eth0'],
    ]) {
      await context.expect.poll(() => end.shell(`ip link show ${device}`), WAIT).toContain('state UP');
    }
  }

  async function connect(name, subnet) {
    const machine = await startMachine(context, [...desk.enter, 'unshare', '-n']);
    await cable(name, subnet, machine);
    return machine;
  }
  return { desk, cable, connect };
}
