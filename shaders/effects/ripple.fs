/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Rings spread from the centre and bend the picture like water.",
  "CATEGORIES": ["Distort"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the rings spread."
    },
    {
      "NAME": "amount", "TYPE": "float", "LABEL": "Amount", "DEFAULT": 0.8, "MIN": 0, "MAX": 2,
      "DESCRIPTION": "How strongly they bend the picture."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 3, "MIN": 0.5, "MAX": 16,
      "DESCRIPTION": "How many rings lie between the centre and the farther edge."
    }
  ],
  "PRESETS": {
    "Swell": { "count": 1, "amount": 1, "speed": 0.5 },
    "Shiver": { "count": 10, "speed": 3 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 p = (isf_FragNormCoord - 0.5) * shape;
  float radius = length(p);
  float push = sin((radius * 2.0 * count - fract(TIME)) * radians(360.0)) * amount * 0.12 / count;
  vec2 uv = p * (1.0 + push / (radius + 0.05)) / shape + 0.5;
  // Past its edges the picture is mirrored, since clamping would draw streaks.
  gl_FragColor = IMG_NORM_PIXEL(inputImage, 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0));
}
