// Both hash whole numbers, which unlike a sine's last digits are the same on every driver and at any TIME.

export const CHANCE_GLSL = `
vec4 $uchance(float a, float b) {
  uint hash = uint(int(a) + int(b) * 7919 + 101) * 2654435761u;
  uvec4 four = (hash ^ (hash >> 15u)) * uvec4(2246822519u, 3266489917u, 668265263u, 374761393u);
  return vec4(ivec4(four >> 8u)) / 16777216.0;
}`;

/** The four corners of a cell are hashed side by side. */
export const VALUE_NOISE_GLSL = `
float $uvalueNoise(vec2 p) {
  ivec2 cell = ivec2(floor(p));
  uvec4 hash = uvec4(ivec4(0, 1, 7919, 7920) + cell.x + cell.y * 7919) * 2654435761u;
  vec4 corners = vec4(ivec4((hash ^ (hash >> 15u)) * 2246822519u >> 8u)) / 16777216.0;
  vec2 along = smoothstep(0.0, 1.0, fract(p));
  vec2 rows = mix(corners.xz, corners.yw, along.x);
  return mix(rows.x, rows.y, along.y) - 0.5;
}`;
