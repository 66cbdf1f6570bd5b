import { invalidField } from '../refusal.ts';
import { MULTICAST_GROUP } from '../rig/output-rules.ts';
import { hostSchema } from '../rig/output-schema.ts';
import type { VideoOutput } from './schema.ts';

/** Whether each protocol's address has a path. Those without one need a port. */
const HAS_PATH = { udp: false, tcp: false, srt: false, rtmp: true, rtmps: true, rtsp: true };
export type StreamProtocol = keyof typeof HAS_PATH;

/** No query, user or space: ffmpeg would read options out of them. */
const ADDRESS = /^(\w+):\/\/([^:/@]+)(?::(\d{1,5}))?(\/[\w%+./=~-]*)?$/;
const HINT =
  'Write it as udp://HOST:PORT, tcp://HOST:PORT, srt://HOST:PORT, rtmp://HOST/APP or rtsp://HOST/PATH.';

export interface StreamTarget {
  protocol: StreamProtocol;
  /** Put together from checked parts. */
  address: string;
  key: string | undefined;
}

/** A stream goes to the one machine that its output names, and there is no default. */
export function streamTargetOf({ url, key }: Pick<VideoOutput, 'url' | 'key'>): StreamTarget {
  const refuse = (message: string, hint = HINT) => invalidField('url', message, hint);
  if (!url) throw refuse('A stream needs one');
  const protocol = /^\w*/.exec(url)![0].toLowerCase() as StreamProtocol;
  if (!Object.hasOwn(HAS_PATH, protocol))
    throw refuse(`The protocols are ${Object.keys(HAS_PATH).join(', ')}`);
  const [, , givenHost, port, path = ''] = ADDRESS.exec(url) ?? [];
  const host = hostSchema.safeParse(givenHost).data;
  if (!host) {
    const message = 'Expected an IPv4 address or host name, with no user, query or spaces';
    throw refuse(message, `${HINT} A stream key goes in "key".`);
  }
  if (MULTICAST_GROUP.test(host) || host === '255.255.255.255')
    throw refuse(
      `${host} would reach every machine on the network`,
      'Name the one that receives the stream.',
    );
  if (port === undefined ? !HAS_PATH[protocol] : Number(port) < 1 || Number(port) > 65535)
    throw refuse('Expected a port from 1 to 65535');
  if (path.length > 1 !== HAS_PATH[protocol])
    throw refuse(`${protocol} ${HAS_PATH[protocol] ? 'needs a' : 'has no'} path`);
  if (key !== undefined && !['srt', 'rtmp', 'rtmps'].includes(protocol))
    throw invalidField('key', `${protocol} has no key`, 'Leave it out.');
  const machine = host === 'localhost' ? '127.0.0.1' : host;
  const address = `${protocol}://${machine}${port ? `:${Number(port)}` : ''}${path.replace(/\/$/, '')}`;
  return { protocol, address, key };
}
