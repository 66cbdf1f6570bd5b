/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Four swells roll past one behind another, bright at the crest. Clear above the water.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the swells roll."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 5,
      "DESCRIPTION": "Higher values give more, shorter waves."
    },
    {
      "NAME": "swell", "TYPE": "float", "LABEL": "Swell", "DEFAULT": 0.5, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How high the waves heave."
    }
  ],
  "PRESETS": {
    "Lagoon": { "speed": 0.4, "swell": 0.3, "scale": 0.7 },
    "Rough sea": { "speed": 1.8, "swell": 0.9, "scale": 1.5 }
  }
}*/

void main() {
  // A strip counts as a slice through a wide wall.
  float wide = clamp(RENDERSIZE.x / RENDERSIZE.y, 0.5, 4.0);
  float x = (isf_FragNormCoord.x - 0.5) * sqrt(wide) * scale;
  vec4 heave = sin(x * vec4(8.3, 6.7, 5.3, 4.1) - TIME * vec4(0.9, 1.3, 1.7, 2.1) + vec4(0.0, 2.0, 4.5, 1.0))
    + 0.35 * sin(x * vec4(15.0, 13.0, 11.0, 9.0) + TIME * vec4(1.1, 0.8, 1.4, 0.6));
  vec4 depth = vec4(0.84, 0.65, 0.45, 0.22) + heave * swell * vec4(0.14, 0.19, 0.24, 0.22) - isf_FragNormCoord.y;
  vec4 inside = smoothstep(-1.0, 1.0, depth / clamp(1.0 / RENDERSIZE.y, 0.015, 0.04));
  vec4 shades = vec4(0.6, 0.75, 0.88, 1.0) - 0.55 * (1.0 - exp2(max(depth, 0.0) * -9.0));
  float shade = mix(mix(mix(shades.x, shades.y, inside.y), shades.z, inside.z), shades.w, inside.w);
  gl_FragColor = vec4(palette(shade), max(max(inside.x, inside.y), max(inside.z, inside.w)));
}
