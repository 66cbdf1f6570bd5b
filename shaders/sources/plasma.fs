/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Four sine waves, one of them circular, melt into each other through the palette.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the waves move."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.1, "MAX": 8,
      "DESCRIPTION": "Higher values fit more, smaller blobs on the canvas."
    },
    {
      "NAME": "cycles", "TYPE": "float", "LABEL": "Colour cycles", "DEFAULT": 2, "MIN": 0.5, "MAX": 8,
      "DESCRIPTION": "How many times the palette is crossed from trough to crest."
    }
  ],
  "PRESETS": {
    "Ambient": { "speed": 0.25, "scale": 0.5, "cycles": 1 },
    "Acid": { "speed": 2, "scale": 1.6, "cycles": 5 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y) * (12.0 * scale);
  // The focus drifts on two eased triangle waves, which cost a fraction of two more sines.
  vec2 drift = abs(fract(TIME * vec2(0.031, 0.043) + vec2(0.1, 0.35)) * 2.0 - 1.0);
  vec2 focus = (smoothstep(0.0, 1.0, drift) - 0.5) * (6.0 * scale);
  float waves = sin(p.x + TIME * 0.9)
    + sin(p.y * 1.3 - TIME * 0.7)
    + sin((p.x + p.y) * 0.6 + TIME * 0.5)
    + sin(distance(p, focus) * 1.4 - TIME * 1.1);
  float phase = waves * 0.0625 * cycles + TIME * 0.03 + 0.25;
  gl_FragColor = vec4(palette(abs(fract(phase) * 2.0 - 1.0)), 1.0);
}
