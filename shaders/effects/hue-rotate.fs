/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Turns every colour around the colour wheel, keeping its saturation and brightness.",
  "CATEGORIES": ["Colour"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 90, "MIN": -360, "MAX": 360,
      "DESCRIPTION": "How far to turn, in degrees: 120 makes red green and green blue."
    }
  ],
  "PRESETS": {
    "Opposite": { "angle": 180 },
    "Nudge": { "angle": 25 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  float high = max(color.r, max(color.g, color.b));
  float chroma = high - min(color.r, min(color.g, color.b));
  // The hue in sixths of a turn, as seen from red, from green and from blue.
  vec3 hues = (color.gbr - color.brg) / max(chroma, 1e-6) + vec3(0.0, 2.0, 4.0);
  float hue = color.r == high ? hues.r : color.g == high ? hues.g : hues.b;
  vec3 away = abs(fract(hue / 6.0 + angle / 360.0 + vec3(3.0, 1.0, 5.0) / 6.0) * 6.0 - 3.0);
  gl_FragColor = vec4(high - chroma * clamp(away - 1.0, 0.0, 1.0), color.a);
}
