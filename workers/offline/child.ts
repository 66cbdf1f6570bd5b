import { messageOf, Refusal } from '../../engine/refusal.ts';
import { createContext } from '../render/gl/context.ts';
import type { Report, Request } from './messages.ts';
import { renderPictures } from './pictures.ts';
import { renderSequence } from './sequence.ts';
import { lowerPriority, NICENESS } from '../shared/priority.ts';

const REPORT_MS = 100;

lowerPriority(NICENESS.offline);
// A terminal's Ctrl-C reaches this process too, but it is the parent's to end.
process.on('SIGINT', () => undefined);

async function render(request: Request): Promise<Report> {
  const { format, startSeconds, frames, fps } = request.score;
  let reported = -Infinity;
  const onStep = (time: number) => {
    if (performance.now() - reported < REPORT_MS) return;
    reported = performance.now();
    process.send!({ type: 'progress', share: time / (startSeconds + frames / fps) } satisfies Report);
  };
  try {
    const task = { ...request, onStep, gl: createContext(request) };
    return { type: 'done', outcome: await (format === 'fseq' ? renderSequence : renderPictures)(task) };
  } catch (error) {
    const { code, hint } = error instanceof Refusal ? error : {};
    return { type: 'failed', detail: messageOf(error), code, hint };
  }
}

process.once('message', (request: Request) => {
  void render(request).then((report) => process.send!(report, () => process.exit()));
});
