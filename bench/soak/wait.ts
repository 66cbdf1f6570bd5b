import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../../workers/shared/clock.ts';

/** Asks until the answer is truthy. It is patient, since how long a thing took is judged apart from this. */
export async function waitFor<Found>(
  what: string,
  find: () => Found | Promise<Found>,
  patienceSeconds = 30,
): Promise<Exclude<Found, false | undefined | null>> {
  const deadline = now() + patienceSeconds;
  do {
    const found = await find();
    if (found) return found as Exclude<Found, false | undefined | null>;
    await sleep(50);
  } while (now() < deadline);
  throw new Error(`Waited ${patienceSeconds} s in vain for ${what}.`);
}
