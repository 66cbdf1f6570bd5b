/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The picture leaps forward and brightens on every beat, then sinks back.",
  "CATEGORIES": ["Beat"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "zoom", "TYPE": "float", "LABEL": "Zoom", "DEFAULT": 0.2, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How much larger it gets on the beat."
    },
    {
      "NAME": "dip", "TYPE": "float", "LABEL": "Dip", "DEFAULT": 0.5, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far it dims between beats."
    },
    {
      "NAME": "beats", "TYPE": "float", "LABEL": "Beats", "DEFAULT": 1, "MIN": 0.5, "MAX": 16,
      "DESCRIPTION": "How many beats there are to a pump."
    }
  ],
  "PRESETS": {
    "Bounce": { "zoom": 0.5, "dip": 0 },
    "Throb": { "zoom": 0, "dip": 0.85 },
    "Downbeat": { "beats": 4, "zoom": 0.7, "dip": 0.6 }
  }
}*/

void main() {
  float left = 1.0 - fract(BEAT / beats);
  float kick = left * left;
  vec4 color = IMG_NORM_PIXEL(inputImage, (isf_FragNormCoord - 0.5) / (1.0 + zoom * kick) + 0.5);
  gl_FragColor = vec4(color.rgb * (1.0 - dip * (1.0 - kick)), color.a);
}
