/*{
  "ISFVSN": "2",
  "DESCRIPTION": "One colour of the palette over the whole canvas.",
  "CATEGORIES": ["Generator", "Colour"],
  "INPUTS": [
    {
      "NAME": "position", "TYPE": "float", "LABEL": "Position", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "Where in the palette: 0 is its first colour and 1 its last."
    }
  ],
  "PRESETS": {
    "Middle": { "position": 0.5 },
    "Last": { "position": 1 }
  }
}*/

void main() {
  gl_FragColor = vec4(palette(position), 1.0);
}
