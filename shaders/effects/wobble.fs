/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Waves run through the picture as through a flag.",
  "CATEGORIES": ["Distort"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the waves run."
    },
    {
      "NAME": "amount", "TYPE": "float", "LABEL": "Amount", "DEFAULT": 0.4, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far they move the picture."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 2, "MIN": 0.5, "MAX": 16,
      "DESCRIPTION": "How many waves fit on the canvas."
    }
  ],
  "PRESETS": {
    "Flag": { "count": 1.5, "amount": 0.7 },
    "Heat haze": { "count": 9, "amount": 0.12, "speed": 2.5 }
  }
}*/

void main() {
  vec2 phase = isf_FragNormCoord.yx * count - fract(TIME * vec2(0.375, 0.5));
  vec2 uv = isf_FragNormCoord + sin(phase * radians(360.0)) * amount * vec2(0.06, 0.2);
  // Past its edges the picture is mirrored, since clamping would draw streaks.
  gl_FragColor = IMG_NORM_PIXEL(inputImage, 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0));
}
