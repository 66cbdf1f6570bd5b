/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Molten blobs rise, sink, merge and part, as in a lava lamp. Clear around them.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the blobs drift."
    },
    {
      "NAME": "size", "TYPE": "float", "LABEL": "Size", "DEFAULT": 1, "MIN": 0.4, "MAX": 2,
      "DESCRIPTION": "How large the blobs are."
    },
    {
      "NAME": "glow", "TYPE": "float", "LABEL": "Glow", "DEFAULT": 0.4, "MIN": 0.05, "MAX": 1,
      "DESCRIPTION": "How far their edges blur."
    }
  ],
  "PRESETS": {
    "Lamp": { "speed": 0.5, "glow": 0.08 },
    "Nebula": { "size": 1.25, "glow": 1, "speed": 0.7 },
    "Mercury": { "size": 0.7, "speed": 2.5, "glow": 0.1 }
  }
}*/

// An eased swing from -0.5 to 0.5 and back, cheaper than a sine.
vec4 swing(vec4 phase) {
  return smoothstep(0.0, 1.0, abs(fract(phase) * 2.0 - 1.0)) - 0.5;
}

void main() {
  // A strip counts as a slice through a wide wall.
  float wide = clamp(RENDERSIZE.x / RENDERSIZE.y, 0.5, 4.0);
  vec2 p = (isf_FragNormCoord - 0.5) * vec2(wide, 1.0);
  // The way to each of four large blobs is x and y, and to each of four small ones u and v.
  vec4 x = p.x - wide * (vec4(-0.36, -0.12, 0.12, 0.36) + 0.25 * swing(TIME * vec4(0.053, 0.071, 0.043, 0.061)));
  vec4 y = p.y - 0.9 * swing(TIME * vec4(0.083, 0.059, 0.097, 0.067) + vec4(0.1, 0.6, 0.3, 0.85));
  vec4 roam = swing(TIME * vec4(0.037, 0.047, 0.057, 0.041) + vec4(0.5, 0.1, 0.7, 0.0));
  vec4 u = p.x - wide * (vec4(-0.25, -0.1, 0.1, 0.25) + 0.5 * roam);
  vec4 v = p.y - vec4(0.3, 1.0, 1.0, 0.3) * swing(TIME * vec4(0.11, 0.073, 0.089, 0.13) + vec4(0.4, 0.0, 0.55, 0.2));
  float area = 0.022 * size * size * sqrt(wide);
  vec4 large = area * 1.4 / (x * x + y * y + area);
  vec4 small = area * 0.8 / (u * u + v * v + area * 0.7);
  float field = dot(large, large) + dot(small, small);
  gl_FragColor = vec4(palette(0.2 + field / (field + 1.1) * 1.05), smoothstep(0.35 - 0.35 * glow, 0.4, field));
}
