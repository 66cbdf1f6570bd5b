import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ROOM_BYTES, withPictureRoom } from '../../../api/handlers/picture-room.ts';

test('pictures take turns in order once their memory is used up, and a failure gives its share back', async () => {
  const failers = [];
  const work = () => new Promise((_resolve, reject) => failers.push(reject));
  const ended = Promise.allSettled(
    [0.5, 0.5, 3, 0.25].map((share) => withPictureRoom(share * ROOM_BYTES, work)),
  );
  const begun = [];
  for (let turn = 0; turn < 4; turn++) {
    await nextTurn();
    begun.push(failers.length);
    failers[turn](new Error('Gone'));
  }
  await ended;
  expect(begun).toEqual([2, 2, 3, 4]);
});
