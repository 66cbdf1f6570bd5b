import { setTimeout as sleep } from 'node:timers/promises';
import type { InputOf } from '../../../api/client/client.ts';
import { now } from '../../../workers/shared/clock.ts';
import { Wire } from '../../wire/handle.ts';
import type { Fault } from '../fault.ts';
import { shell } from '../shell.ts';
import { Stage } from '../stage.ts';
import { waitFor } from '../wait.ts';

const MOST_RESUME_SECONDS = 3;
const MOST_GAP_MS = 100;
const FAR = 'nsenter -t "$1" -n';
const PLUG_IN = `ip link add name stage type veth peer name eth0 netns "$1"
  ip address add 10.7.0.1/24 brd + dev stage; ip link set stage up
  ${FAR} sh -ec 'ip address add 10.7.0.2/24 brd + dev eth0; ip address add 10.7.0.3/24 dev eth0; ip link set eth0 up'`;
/** A default route that leads elsewhere, as to a venue's Wi-Fi, and onto which packets may stray. */
const OTHER_NETWORK = `ip link add name wifi type veth peer name air
  ip address add 10.8.0.1/24 dev wifi; ip link set wifi up; ip link set air up; ip route add default via 10.8.0.254
  ip neighbour add 10.8.0.254 lladdr 02:00:00:00:00:01 dev wifi`;

/** Each has the port 7000 plus its place. The first is the controller that vanishes alone. */
const OUTPUTS = [
  { name: 'Vanishing', protocol: 'artnet', host: '10.7.0.3' },
  { name: 'Its neighbour', protocol: 'sacn', host: '10.7.0.2' },
  { name: 'Tied to the interface', protocol: 'ddp', host: '10.7.0.2', interface: 'stage' },
  { name: 'Broadcast', protocol: 'artnet', delivery: 'broadcast', interface: 'stage' },
] as const satisfies InputOf<'create_dmx_output'>[];

const OUTAGES = [
  {
    name: 'A controller is switched off',
    sparesNeighbours: true,
    begin: `${FAR} ip address del 10.7.0.3/24 dev eth0; ip neighbour flush dev stage`,
    end: `${FAR} ip address add 10.7.0.3/24 dev eth0`,
  },
  { name: 'The interface is removed', begin: 'ip link del stage', end: PLUG_IN },
  { name: 'The cable is pulled', begin: `${FAR} ip link set eth0 down`, end: `${FAR} ip link set eth0 up` },
  { name: 'The interface is down', begin: 'ip link set stage down', end: 'ip link set stage up' },
  {
    name: 'The address changes',
    begin: 'ip address flush dev stage',
    end: 'ip address add 10.7.0.9/24 brd + dev stage',
  },
];

export const network: Fault = {
  title: 'A controller or the interface vanishes and returns',
  needsNamespaces: true,
  async run(session, findings) {
    await using stage = await Stage.open(session);
    await using far = new Wire(['unshare', '--net']);
    const { pid } = far.process;
    for (const [index, { protocol }] of OUTPUTS.entries())
      await far.call('open', { protocol, host: '0.0.0.0', port: 7000 + index, keepsFrames: true });
    // Like many controllers, it takes packets only from addresses that it could answer.
    await shell(`${FAR} sh -c 'echo 1 > /proc/sys/net/ipv4/conf/all/rp_filter'`, pid!);
    await shell(`${OTHER_NETWORK}\n${PLUG_IN}`, pid!);
    for (const [index, output] of OUTPUTS.entries()) {
      const { id } = await stage.call('create_dmx_output', { ...output, port: 7000 + index });
      const patch = { output: id, universe: output.protocol === 'ddp' ? undefined : 1 };
      const layout = { kind: 'strip', count: 1000 } as const;
      await stage.call('create_fixtures', {
        fixtures: [{ name: output.name, type: 'generic/rgb-pixel', layout, patch }],
      });
    }
    const lines = async () => [...(await far.call('read')).values()];
    /** Seconds until the last of them has a moving picture again. */
    async function resumption(): Promise<number> {
      const start = now();
      await far.call('begin');
      const moving = await waitFor(
        'every controller to get packets',
        async () => {
          const seen = await lines();
          return seen.every(({ frames }) => frames.filter(({ changed }) => changed).length > 3) && seen;
        },
        15,
      );
      return Math.max(...moving.map(({ frames }) => frames[0]!.time)) - start;
    }
    const isFailing = async ({ name }: { name: string }) =>
      (await stage.call('get_dmx_output_health', { search: name })).items[0]!.state === 'failing';
    await resumption();
    await stage.watch();

    for (const { name, begin, end, sparesNeighbours } of OUTAGES.slice(0, session.quick ? 2 : undefined)) {
      // Without its interface, an output that is tied to none takes the default route, which reports nothing.
      const reporter = OUTPUTS[sparesNeighbours ? 0 : 2];
      await far.call('begin');
      await shell(begin, pid!);
      // Long enough for each socket to have been opened again, and in the full run for the system to give up.
      await sleep(session.quick ? (sparesNeighbours ? 500 : 2200) : 8000);
      const [gone, ...neighbours] = await lines();
      findings.check('The fault does cut the controller off', gone!.longestGapMs > 400);
      if (!session.quick) findings.check('Its output is reported as failing', await isFailing(reporter));
      if (sparesNeighbours) for (const line of neighbours) findings.saw(line);
      await shell(end, pid!);
      const seconds = await resumption();
      findings.figure(`${name}: resumed after`, seconds, 's');
      findings.checkTiming(
        `Every output resumes within ${MOST_RESUME_SECONDS} s`,
        seconds < MOST_RESUME_SECONDS,
      );
      if (!session.quick)
        await waitFor('the output to be reported as sending', async () => !(await isFailing(reporter)));
    }
    findings.saw(await stage.seen());
    findings.check('The other outputs lose no packet', findings.lost.packets === 0);
    findings.checkTiming(`No gap of theirs reaches ${MOST_GAP_MS} ms`, findings.longestGapMs! < MOST_GAP_MS);
  },
};
