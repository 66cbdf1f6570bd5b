/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Reflects one side of the picture onto the other, along a line at any angle.",
  "CATEGORIES": ["Geometry"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Which way the reflection is thrown, in degrees: 0 copies the left to the right, 90 the bottom to the top."
    },
    {
      "NAME": "offset", "TYPE": "float", "LABEL": "Offset", "DEFAULT": 0, "MIN": -0.5, "MAX": 0.5,
      "DESCRIPTION": "How far the line lies from the centre, as a share of the longer side."
    }
  ],
  "PRESETS": {
    "Lake": { "angle": -90 },
    "Right to left": { "angle": 180 },
    "Diagonal": { "angle": 45 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  vec2 p = (isf_FragNormCoord - 0.5) * shape;
  vec2 uv = (p - 2.0 * max(dot(p, heading) - offset, 0.0) * heading) / shape + 0.5;
  // Past its edges the picture is mirrored, since clamping would draw streaks.
  gl_FragColor = IMG_NORM_PIXEL(inputImage, 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0));
}
