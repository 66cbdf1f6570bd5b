/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Hands sweep clockwise from twelve and leave the new look behind.",
  "CATEGORIES": ["Wipe"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "hands", "TYPE": "long", "LABEL": "Hands", "DEFAULT": 1, "MIN": 1, "MAX": 12,
      "DESCRIPTION": "How many hands there are."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.08, "MIN": 0.005, "MAX": 1,
      "DESCRIPTION": "How wide the edge is."
    }
  ],
  "PRESETS": {
    "Propeller": { "hands": 3 },
    "Fan": { "hands": 8, "softness": 0.4 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE;
  // The nudge keeps atan defined at the very centre.
  float along = fract(atan(p.x, p.y + 1e-5) / radians(360.0) * float(hands));
  float shown = 1.0 - smoothstep(0.0, softness, along + softness - progress * (1.0 + softness));
  gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), shown);
}
