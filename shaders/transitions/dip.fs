/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Fades to one colour, and from there to the new look.",
  "CATEGORIES": ["Dissolve"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "color", "TYPE": "color", "LABEL": "Colour", "DEFAULT": [0, 0, 0, 1],
      "DESCRIPTION": "The colour in between."
    },
    {
      "NAME": "hold", "TYPE": "float", "LABEL": "Hold", "DEFAULT": 0.1, "MIN": 0, "MAX": 0.9,
      "DESCRIPTION": "The share of the fade for which it stays."
    }
  ],
  "PRESETS": {
    "Through white": { "color": "#ffffff", "hold": 0 },
    "Scene change": { "hold": 0.5 }
  }
}*/

void main() {
  vec4 look = progress < 0.5 ? IMG_THIS_PIXEL(startImage) : IMG_THIS_PIXEL(endImage);
  gl_FragColor = mix(color, look, smoothstep(hold, 1.0, abs(progress * 2.0 - 1.0)));
}
