/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Sets the black point, the white point and the brightness of what lies between.",
  "CATEGORIES": ["Colour"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "black", "TYPE": "float", "LABEL": "Black", "DEFAULT": 0.1, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "The level that becomes black."
    },
    {
      "NAME": "white", "TYPE": "float", "LABEL": "White", "DEFAULT": 0.9, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "The level that becomes full."
    },
    {
      "NAME": "gamma", "TYPE": "float", "LABEL": "Gamma", "DEFAULT": 1, "MIN": 0.2, "MAX": 5,
      "DESCRIPTION": "Above 1 brightens the middle levels; below 1 darkens them."
    }
  ],
  "PRESETS": {
    "Punch": { "black": 0.2, "white": 0.8 },
    "Lift": { "black": 0, "white": 1, "gamma": 1.6 },
    "Moody": { "black": 0.05, "white": 1, "gamma": 0.55 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  vec3 level = clamp((color.rgb - black) / max(white - black, 1e-3), 0.0, 1.0);
  gl_FragColor = vec4(pow(level, vec3(1.0 / gamma)), color.a);
}
