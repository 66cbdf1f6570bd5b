/** Defined ahead of every shader that a software renderer is to compile. */
export const SOFTWARE_MACRO = 'SOFTWARE_RENDERER';

/** What calls of these functions become, wherever a constant is not required. */
export const QUICK_FUNCTIONS = new Map([
  ['sin', 'quickSin'],
  ['cos', 'quickCos'],
  ['atan', 'quickAtan'],
]);

const TYPES = ['float', 'vec2', 'vec3', 'vec4'];

// Whole turns are taken off in two parts, the first of which multiplies exactly. What is left folds to within a
// quarter turn of zero, where one odd polynomial is right to the last bits.
const sinesOf = (type: string) => `
${type} withoutTurns(${type} angle, float centre) {
  ${type} turns = roundEven(angle * 0.159154943 - centre);
  return (angle - turns * 6.28125) - turns * 0.00193530718;
}
${type} nearSine(${type} x) {
  ${type} x2 = x * x;
  ${type} x4 = x2 * x2;
  return clamp(x * ((1.0000001 - 0.166666496 * x2) + x4 * ((0.00833290016 - 0.000198008641 * x2) + 2.59042305e-06 * x4)), -1.0, 1.0);
}
${type} quickCos(${type} angle) { return nearSine(1.57079633 - abs(withoutTurns(angle, 0.0))); }
${type} quickSin(${type} angle) {
  ${type} x = withoutTurns(angle, 0.25);
  return nearSine(min(x, 3.14159265 - x));
}`;

// The angle is worked out in the first eighth of a turn, to the 0.00001 of llvmpipe's own, and then mirrored.
const ARC_TANGENT = `
float quickAtan(float y, float x) {
  bool steep = abs(y) > abs(x);
  float t = abs(steep ? x : y) / (abs(steep ? y : x) + 1e-37);
  float t2 = t * t;
  float angle = t * ((0.99997931 - 0.33267564 * t2) + t2 * t2 * ((0.19389250 - 0.11735032 * t2) + t2 * t2 * (0.05368138 - 0.01213232 * t2)));
  angle = steep ? 1.57079633 - angle : angle;
  angle = x < 0.0 ? 3.14159265 - angle : angle;
  return y < 0.0 ? -angle : angle;
}
vec2 quickAtan(vec2 y, vec2 x) { return vec2(quickAtan(y.x, x.x), quickAtan(y.y, x.y)); }
vec3 quickAtan(vec3 y, vec3 x) { return vec3(quickAtan(y.xy, x.xy), quickAtan(y.z, x.z)); }
vec4 quickAtan(vec4 y, vec4 x) { return vec4(quickAtan(y.xy, x.xy), quickAtan(y.zw, x.zw)); }
${TYPES.map((type) => `${type} quickAtan(${type} slope) { return atan(slope); }`).join('\n')}`;

const QUICK_GLSL = `
#ifdef ${SOFTWARE_MACRO}
${TYPES.map(sinesOf).join('\n')}
${ARC_TANGENT}
#else
${[...QUICK_FUNCTIONS].map(([name, quick]) => `#define ${quick} ${name}`).join('\n')}
#endif
`;

/** llvmpipe's own versions take about twice the instructions. A GPU has them in hardware. */
export function quickFunctionsFor(glsl: string): string {
  return [...QUICK_FUNCTIONS.values()].some((name) => glsl.includes(name)) ? QUICK_GLSL : '';
}
