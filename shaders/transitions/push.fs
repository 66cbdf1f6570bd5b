/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The new look slides in and pushes the old one out.",
  "CATEGORIES": ["Move"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "direction", "TYPE": "long", "LABEL": "Direction", "DEFAULT": 1,
      "VALUES": [0, 1, 2, 3], "LABELS": ["Right", "Left", "Up", "Down"],
      "DESCRIPTION": "Which way they move."
    },
    {
      "NAME": "cover", "TYPE": "bool", "LABEL": "Cover", "DEFAULT": false,
      "DESCRIPTION": "The old look stays where it is and is covered."
    }
  ],
  "PRESETS": {
    "Up": { "direction": "Up" },
    "Drop in": { "direction": "Down", "cover": true }
  }
}*/

void main() {
  vec2 heading = vec2(direction == 0, direction == 2) - vec2(direction == 1, direction == 3);
  vec2 uv = isf_FragNormCoord - heading * progress;
  vec4 leaving = IMG_NORM_PIXEL(startImage, cover ? isf_FragNormCoord : uv);
  gl_FragColor = dot(uv - 0.5, heading) < -0.5 ? IMG_NORM_PIXEL(endImage, uv + heading) : leaving;
}
