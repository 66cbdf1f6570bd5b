import { findTarget, fixturesOf, selectsAnything } from '../direct/targets.ts';
import type { Live } from '../live/schema.ts';
import { checkOpaqueColor } from '../palettes/colors.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { channelMapOf } from '../rig/channel-map.ts';
import { findOutput } from '../rig/edits.ts';
import type { Fixture, Rig } from '../rig/schema.ts';
import type { RunningTest, TestPattern } from './schema.ts';

export const endOfTest = ({ startedAt, timeoutSeconds }: RunningTest) => startedAt + timeoutSeconds;

export function runningTest({ test }: Live, now: number): RunningTest | undefined {
  return test && now < endOfTest(test) ? test : undefined;
}

/** The patched fixtures that a test covers: with no fixture, group, tag or output, all of them. */
export function testedFixtures(rig: Rig, test: TestPattern): Fixture[] {
  const chosen = selectsAnything(test) ? new Set(fixturesOf(rig, test)) : rig.fixtures;
  return [...chosen].filter(({ patch }) => patch && (test.output ?? patch.output) === patch.output);
}

export function checkTest(rig: Rig, test: TestPattern): void {
  const { pattern, pixel, output } = test;
  checkOpaqueColor(test.color, 'color');
  if (output !== undefined) findOutput(rig, output, 'output');
  if (selectsAnything(test)) findTarget(rig, test);
  else if (pattern === 'identify' && output === undefined) {
    throw invalidField(
      'fixture',
      'identify needs a fixture, group, tag or output',
      'list_fixtures gives the names.',
    );
  }
  const fixtures = new Set(testedFixtures(rig, test));
  if (fixtures.size === 0) {
    throw new Refusal(
      'CONFLICT',
      'Nothing that the test would light is patched.',
      'Patch it with update_patch.',
    );
  }
  if (pixel === undefined) return;
  if (pattern !== 'identify' && pattern !== 'walk') {
    throw invalidField('pixel', `the pattern ${pattern} takes none`, 'Use identify or walk.');
  }
  const tested = channelMapOf(rig).fixtures.filter(({ mounted }) => fixtures.has(mounted.fixture));
  const pixels = tested.reduce((sum, { mounted }) => sum + mounted.pixelCount, 0);
  if (pixel > pixels)
    throw invalidField('pixel', `there is no pixel ${pixel}`, `They count from 1 to ${pixels}.`);
}
