/*{
  "ISFVSN": "2",
  "DESCRIPTION": "One still colour of your choice, whatever the palette: work light, a brand colour or a test.",
  "CATEGORIES": ["Generator", "Colour"],
  "INPUTS": [
    {
      "NAME": "color", "TYPE": "color", "LABEL": "Colour", "DEFAULT": [1, 0.7, 0.4, 1],
      "DESCRIPTION": "The colour, with its alpha."
    }
  ],
  "PRESETS": {
    "White": { "color": "#ffffff" },
    "Warm white": { "color": "#ffc88c" },
    "Red": { "color": "#ff0000" }
  }
}*/

void main() {
  gl_FragColor = color;
}
