/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Slides the picture along without end.",
  "CATEGORIES": ["Geometry"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 8,
      "DESCRIPTION": "How fast it slides: at 1, across the canvas in four seconds."
    },
    {
      "NAME": "direction", "TYPE": "long", "LABEL": "Direction", "DEFAULT": 0,
      "VALUES": [0, 1, 2, 3], "LABELS": ["Right", "Left", "Up", "Down"],
      "DESCRIPTION": "Which way it slides."
    },
    {
      "NAME": "mirrored", "TYPE": "bool", "LABEL": "Mirrored", "DEFAULT": true,
      "DESCRIPTION": "Flips every other copy, so that the joins do not show."
    }
  ],
  "PRESETS": {
    "Ticker": { "direction": "Left", "mirrored": false },
    "Waterfall": { "direction": "Down", "speed": 2 }
  }
}*/

void main() {
  vec2 heading = vec2(direction == 0, direction == 2) - vec2(direction == 1, direction == 3);
  vec2 uv = isf_FragNormCoord - heading * (fract(TIME * 0.125) * 2.0);
  gl_FragColor = IMG_NORM_PIXEL(inputImage, mirrored ? 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0) : fract(uv));
}
