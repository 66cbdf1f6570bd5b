/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Small blocks change to the new look in random order.",
  "CATEGORIES": ["Dissolve"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "count", "TYPE": "long", "LABEL": "Count", "DEFAULT": 48, "MIN": 2, "MAX": 1024,
      "DESCRIPTION": "How many blocks fit along the longer side, up to one for each pixel."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.2, "MIN": 0.005, "MAX": 1,
      "DESCRIPTION": "How much of the fade each block takes."
    }
  ],
  "PRESETS": {
    "Sand": { "count": 1024, "softness": 0.02 },
    "Tiles": { "count": 8, "softness": 0.35 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 block = floor(isf_FragNormCoord * min(RENDERSIZE, float(count) * shape));
  float along = chance(block.x, block.y).x;
  float shown = 1.0 - smoothstep(0.0, softness, along + softness - progress * (1.0 + softness));
  gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), shown);
}
