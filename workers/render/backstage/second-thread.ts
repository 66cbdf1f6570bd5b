import { parentPort } from 'node:worker_threads';
import { createContext } from '../gl/context.ts';
import { Painter } from '../painter.ts';
import { compileShare, type ToSecondThread } from './shared-compile.ts';

const painter = new Painter(createContext({ software: true }), () => {
  throw new Error('This thread only compiles.');
});

parentPort!.on('message', (share: ToSecondThread) => {
  try {
    compileShare(share, painter);
    share.port.postMessage(true);
  } catch {
    share.port.postMessage(false);
  }
});
