/**
 * Where a stage's uniforms sit in its one array of vec4s. Playback writes the array and the generated GLSL
 * reads it. Each parameter takes a whole vec4.
 */
export const STAGE_VALUE = {
  time: 0,
  timeDelta: 1,
  frameIndex: 2,
  beat: 3,
  date: 4,
  mix: 8,
  picture: 9,
  parameters: 12,
};

export function parameterOffset(index: number): number {
  return STAGE_VALUE.parameters + index * 4;
}
