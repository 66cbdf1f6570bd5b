/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The new look opens in a circle, or closes in from outside.",
  "CATEGORIES": ["Wipe"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "centre", "TYPE": "point2D", "LABEL": "Centre", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1],
      "DESCRIPTION": "Where the circle is, measured from the bottom left."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.15, "MIN": 0.005, "MAX": 1,
      "DESCRIPTION": "How wide the edge is."
    },
    {
      "NAME": "closing", "TYPE": "bool", "LABEL": "Closing", "DEFAULT": false,
      "DESCRIPTION": "Shrinks the old look to a point instead."
    }
  ],
  "PRESETS": {
    "Close": { "closing": true, "softness": 0.03 },
    "Dawn": { "centre": [0.5, 0], "softness": 0.7 }
  }
}*/

void main() {
  float reach = length((isf_FragNormCoord - centre) * RENDERSIZE) / length(max(centre, 1.0 - centre) * RENDERSIZE);
  float along = closing ? 1.0 - reach : reach;
  float shown = 1.0 - smoothstep(0.0, softness, along + softness - progress * (1.0 + softness));
  gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), shown);
}
