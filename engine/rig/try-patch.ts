import { addressOf, channelOf, checkPatch, spread } from './addressing.ts';
import { nextFree } from './auto-patch.ts';
import { channelMapOf } from './channel-map.ts';
import { clash, receiverOf } from './conflicts.ts';
import { findOutput } from './edits.ts';
import { mount, refuser } from './mounting.ts';
import type { Output } from './output-schema.ts';
import { runEnd, type Run } from './routes.ts';
import type { Fixture, Patch, Rig } from './schema.ts';

/** Whom a fixture would collide with at `patch`, and the first place from there on that holds it. */
export function tryPatch(rig: Rig, fixture: Fixture, patch: Patch): { clashes: Fixture[]; free: Patch } {
  const output = findOutput(rig, patch.output, 'output');
  const mounted = mount(rig, fixture);
  const refuse = refuser(fixture, (field) => field.replace('patch.', ''));
  checkPatch(mounted, patch, output, refuse);
  const spanOf = (run: Run, on: Output) => ({ start: run.start, end: runEnd(run), output: on });
  const wanted = spread(mounted, output, channelOf(patch), 0, 0).map((run) => spanOf(run, output));
  const isRival = (other: Output) =>
    receiverOf(other) === receiverOf(output) &&
    (other.interface ?? output.interface) === (output.interface ?? other.interface);

  const map = channelMapOf(rig);
  const clashes = new Set<Fixture>();
  for (const other of rig.outputs.filter(isRival)) {
    // Both lists are in channel order.
    let at = 0;
    for (const run of map.outputs.get(other.id)!) {
      const span = spanOf(run, other);
      while (at < wanted.length - 1 && wanted[at]!.end <= span.start && !clash(wanted[at]!, span)) at++;
      const own = wanted[at]!;
      if (own.start <= span.start ? clash(own, span) : clash(span, own))
        clashes.add(rig.fixtures[run.fixture]!);
    }
  }
  clashes.delete(fixture);
  const free = clashes.size > 0 ? nextFree(rig, mounted, output, channelOf(patch)) : channelOf(patch);
  return { clashes: [...clashes], free: { output: output.id, ...addressOf(free, output) } };
}
