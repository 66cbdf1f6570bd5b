/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Turns each part of the picture fully on or off by its brightness.",
  "CATEGORIES": ["Colour"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "level", "TYPE": "float", "LABEL": "Level", "DEFAULT": 0.5, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "The brightness above which a part is on."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.12, "MIN": 0.005, "MAX": 0.5,
      "DESCRIPTION": "How gradual the change is."
    },
    {
      "NAME": "keepHue", "TYPE": "bool", "LABEL": "Keep hue", "DEFAULT": true,
      "DESCRIPTION": "Lights each part in its own colour. Otherwise it is white."
    }
  ],
  "PRESETS": {
    "Stencil": { "keepHue": false, "softness": 0.02 },
    "Peaks": { "level": 0.65 },
    "Everything on": { "level": 0.15 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  // LEDs show pure blue as strongly as white, so the highest channel counts as much as the mean.
  float bright = 0.5 * max(color.r, max(color.g, color.b)) + dot(color.rgb, vec3(1.0 / 6.0));
  float on = smoothstep(-0.5, 0.5, (bright * color.a - level) / softness);
  vec3 full = keepHue ? color.rgb / max(max(color.r, color.g), max(color.b, 1e-3)) : vec3(1.0);
  gl_FragColor = vec4(full * on, max(color.a, on));
}
