import { expect, test } from 'vitest';
import { Reels } from '../../../workers/media/reels.ts';
import { Ring } from '../../../workers/media/ring.ts';

test('a reel asks to be opened again long before its 32-bit count of pictures wraps', () => {
  const reels = new Reels({ blocking: false });
  let ring;
  reels.port = { postMessage: ({ memory }) => (ring = new Ring(memory)) };
  const reel = reels.open({ kind: 'input', key: 'camera', path: '/inputs/camera' }, 0, 0);
  const outdatedAfter = (days) => (ring.set('written', days * 86_400 * 60), reel.outdated);
  expect([30, 300].map(outdatedAfter)).toEqual([false, true]);
});
