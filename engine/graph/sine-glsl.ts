/** Defined ahead of every shader that a software renderer is to compile. */
export const SOFTWARE_MACRO = 'SOFTWARE_RENDERER';

/** What calls of these functions become, wherever a constant is not required. */
export const QUICK_FUNCTIONS = new Map([
  ['sin', 'quickSin'],
  ['cos', 'quickCos'],
]);

// Whole turns are taken off in two parts, the first of which multiplies exactly. What is left folds to within a
// quarter turn of zero, where one odd polynomial is right to the last bits.
const functionsOf = (type: string) => `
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

/** llvmpipe's own sine takes more than twice the instructions. A GPU has one in hardware. */
export const SINE_GLSL = `
#ifdef ${SOFTWARE_MACRO}
${['float', 'vec2', 'vec3', 'vec4'].map(functionsOf).join('\n')}
#else
${[...QUICK_FUNCTIONS].map(([name, quick]) => `#define ${quick} ${name}`).join('\n')}
#endif
`;
