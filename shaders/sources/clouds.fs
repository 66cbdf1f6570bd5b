/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Layers of noise drift past each other and curl like smoke.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the clouds drift."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.2, "MAX": 8,
      "DESCRIPTION": "Higher values fit more, smaller clouds on the canvas."
    },
    {
      "NAME": "curl", "TYPE": "float", "LABEL": "Curl", "DEFAULT": 0.6, "MIN": 0, "MAX": 2,
      "DESCRIPTION": "How strongly the large shapes bend the small ones."
    },
    {
      "NAME": "contrast", "TYPE": "float", "LABEL": "Contrast", "DEFAULT": 1.6, "MIN": 0.5, "MAX": 4,
      "DESCRIPTION": "Higher values push the picture toward both ends of the palette."
    }
  ],
  "PRESETS": {
    "Overcast": { "speed": 0.4, "scale": 0.6, "contrast": 1.1 },
    "Smoke": { "curl": 1.8, "scale": 1.5, "contrast": 2.4 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y) * (4.0 * scale);
  // Each layer is turned against the last, which hides the lattice.
  const mat2 FINER = mat2(1.6, 1.2, -1.2, 1.6);
  float large = valueNoise(p + TIME * vec2(-0.17, 0.06));
  p = FINER * p + large * curl * vec2(3.0, -2.0);
  float medium = valueNoise(p + TIME * vec2(0.11, -0.29));
  p = FINER * p + medium * curl * vec2(-2.0, 3.0);
  float small = valueNoise(p + TIME * vec2(0.37, 0.23));
  float density = large * 0.56 + medium * 0.31 + small * 0.13;
  gl_FragColor = vec4(palette(0.5 + density * contrast), 1.0);
}
