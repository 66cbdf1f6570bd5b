/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Shows the picture's brightness in one colour of your choice.",
  "CATEGORIES": ["Colour"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "gel", "TYPE": "color", "LABEL": "Gel", "DEFAULT": [1, 0.55, 0.1, 1],
      "DESCRIPTION": "The colour. Its alpha is how much of the picture's own colour it replaces."
    }
  ],
  "PRESETS": {
    "Moonlight": { "gel": "#4078ff" },
    "Night vision": { "gel": "#20ff40" },
    "Red alert": { "gel": "#ff0000" }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  float bright = max(color.r, max(color.g, color.b));
  gl_FragColor = vec4(mix(color.rgb, gel.rgb * bright, gel.a), color.a);
}
