/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The old look coarsens into blocks, which sharpen into the new one.",
  "CATEGORIES": ["Dissolve"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 6, "MIN": 2, "MAX": 64,
      "DESCRIPTION": "How many blocks fit along the longer side half-way through."
    }
  ],
  "PRESETS": {
    "Boulders": { "count": 3 },
    "Fine": { "count": 24 }
  }
}*/

void main() {
  float coarse = 1.0 - abs(progress * 2.0 - 1.0);
  vec2 block = max(coarse * max(RENDERSIZE.x, RENDERSIZE.y) / count, 1.0) / RENDERSIZE;
  vec2 centre = (floor((isf_FragNormCoord - 0.5) / block + 0.5)) * block + 0.5;
  vec2 uv = mix(isf_FragNormCoord, centre, smoothstep(0.0, 0.1, coarse));
  gl_FragColor = mix(IMG_NORM_PIXEL(startImage, uv), IMG_NORM_PIXEL(endImage, uv), smoothstep(0.35, 0.65, progress));
}
