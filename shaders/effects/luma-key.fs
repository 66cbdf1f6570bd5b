/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Makes the dark parts of the picture clear, so that lower layers show through.",
  "CATEGORIES": ["Mask"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "level", "TYPE": "float", "LABEL": "Level", "DEFAULT": 0.45, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "The brightness below which the picture is clear."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.2, "MIN": 0.01, "MAX": 1,
      "DESCRIPTION": "How gradual the change is."
    },
    {
      "NAME": "invert", "TYPE": "bool", "LABEL": "Invert", "DEFAULT": false,
      "DESCRIPTION": "Clears the bright parts instead."
    }
  ],
  "PRESETS": {
    "Drop black": { "level": 0.06, "softness": 0.1 },
    "Highlights": { "level": 0.65 },
    "Shadows": { "invert": true, "level": 0.6 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  // LEDs show pure blue as strongly as white, so the highest channel counts as much as the mean.
  float bright = 0.5 * max(color.r, max(color.g, color.b)) + dot(color.rgb, vec3(1.0 / 6.0));
  float kept = smoothstep(-0.5, 0.5, (bright * color.a - level) / softness);
  gl_FragColor = vec4(color.rgb, color.a * (invert ? 1.0 - kept : kept));
}
