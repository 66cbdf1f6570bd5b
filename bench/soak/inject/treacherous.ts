import type { Stage } from '../stage.ts';

/** The parameters at which a frame of some ten thousand LEDs takes a software renderer many seconds. */
export const WORST = { a: 0.5, b: 0.5 };

/** A source of one colour that passes its audition, as it costs nothing while `a` or `b` is at an end of its range. */
export const treacherousShader = (rgb: string) => `/*{ "INPUTS": [
  { "NAME": "a", "TYPE": "float", "DEFAULT": 0 }, { "NAME": "b", "TYPE": "float", "DEFAULT": 0 }
] }*/
void main() {
  int laps = int(960000.0 * a * (1.0 - a) * b * (1.0 - b));
  float x = isf_FragNormCoord.x + TIME;
  for (int lap = 0; lap < laps; lap++) x = ${'sin(1.0 + '.repeat(8)}x${')'.repeat(8)};
  gl_FragColor = vec4(vec3(${rgb}) + x * 1e-9, 1.0);
}`;

/** Enough LEDs for that shader to tell. Add them after its audition. */
export async function addLargeGrid(stage: Pick<Stage, 'call'>): Promise<void> {
  const layout = { kind: 'grid', columns: 256, rows: 256 } as const;
  await stage.call('create_fixtures', {
    fixtures: [{ name: 'Soak load', type: 'generic/rgb-pixel', layout }],
  });
}
