/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Holes with glowing rims, in the new look's palette, eat through the old look.",
  "CATEGORIES": ["Dissolve"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 6,
      "DESCRIPTION": "Higher values give more, smaller holes."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.25, "MIN": 0.03, "MAX": 1,
      "DESCRIPTION": "How wide the rims are."
    },
    {
      "NAME": "glow", "TYPE": "float", "LABEL": "Glow", "DEFAULT": 1, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How strongly the rims glow."
    }
  ],
  "PRESETS": {
    "Paper": { "softness": 0.08, "scale": 2 },
    "Mist": { "glow": 0, "softness": 0.8 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 q = p * (4.0 * scale);
  float along = clamp(0.5 + valueNoise(q + 7.3) * 0.85 + valueNoise(mat2(2.0, 1.4, -1.4, 2.0) * q) * 0.35, 0.0, 1.0);
  float shown = 1.0 - smoothstep(0.0, softness, along + softness - progress * (1.0 + softness));
  vec4 color = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), shown);
  gl_FragColor = mix(color, vec4(palette(0.5 + 0.5 * shown), 1.0), glow * 4.0 * shown * (1.0 - shown));
}
