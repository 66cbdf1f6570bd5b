import { messageOf, Refusal } from '../../../engine/refusal.ts';
import { createContext } from '../gl/context.ts';
import { shaderCacheWritten } from '../shader-cache.ts';
import type { Answer, Reply, Request } from './protocol.ts';
import { SharedCompile } from './shared-compile.ts';
import { Studio } from './studio.ts';
import { lowerPriority, NICENESS } from '../../shared/priority.ts';

// Below the live renderer, so that it takes only the time which that leaves.
lowerPriority(NICENESS.backstage);
// A terminal's Ctrl-C reaches this process too, but it is the engine's to end.
process.on('SIGINT', () => undefined);

const gl = createContext({ software: process.argv.includes('--software') });
const studio = new Studio(gl);
const shared = gl.renderer.includes('llvmpipe') ? new SharedCompile(studio) : undefined;

function run({ job, parameters }: Request): unknown {
  // A cue waits for a look's quick programs, and nothing waits for the others.
  if (shared && job === 'compile') {
    const [structure, canvas] = parameters as Request<'compile'>['parameters'];
    if (structure.variant === 'quick') return shared.compile(structure, canvas);
  }
  return Reflect.apply(studio[job].bind(studio), undefined, parameters);
}

async function answer(request: Request): Promise<Reply> {
  try {
    const result = await run(request);
    if (request.job === 'compile') await shaderCacheWritten();
    return { result };
  } catch (error) {
    const { code, hint } = error instanceof Refusal ? error : {};
    return { fault: messageOf(error), code, hint };
  }
}

function send(reply: Reply): void {
  // A reply that cannot be sent means that the engine has gone, and this process ends with the channel.
  process.send!({ ...reply, residentBytes: process.memoryUsage.rss() } satisfies Answer, () => undefined);
}

process.on('message', (request: Request) => void answer(request).then(send));
