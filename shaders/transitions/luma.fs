/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The brightest parts of the new look come through first.",
  "CATEGORIES": ["Dissolve"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.3, "MIN": 0.02, "MAX": 1,
      "DESCRIPTION": "How much of the fade each part takes."
    },
    {
      "NAME": "darkFirst", "TYPE": "bool", "LABEL": "Dark first", "DEFAULT": false,
      "DESCRIPTION": "Starts with the darkest parts instead."
    }
  ],
  "PRESETS": {
    "Hard": { "softness": 0.04 },
    "Shadows first": { "darkFirst": true }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(endImage);
  // LEDs show pure blue as strongly as white, so the highest channel counts as much as the mean.
  float bright = 0.5 * max(color.r, max(color.g, color.b)) + dot(color.rgb, vec3(1.0 / 6.0));
  float along = darkFirst ? bright : 1.0 - bright;
  float shown = 1.0 - smoothstep(0.0, softness, along + softness - progress * (1.0 + softness));
  gl_FragColor = mix(IMG_THIS_PIXEL(startImage), color, shown);
}
