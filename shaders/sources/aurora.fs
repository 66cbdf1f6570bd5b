/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Two curtains of light fold and shimmer, changing colour as they rise. Clear in the sky around them.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the curtains move."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 4,
      "DESCRIPTION": "Higher values give more folds."
    },
    {
      "NAME": "height", "TYPE": "float", "LABEL": "Height", "DEFAULT": 0.6, "MIN": 0.15, "MAX": 1.5,
      "DESCRIPTION": "How tall the curtains are."
    },
    {
      "NAME": "rays", "TYPE": "float", "LABEL": "Rays", "DEFAULT": 0.7, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How strongly the curtains break into upright rays."
    }
  ],
  "PRESETS": {
    "Calm": { "speed": 0.4, "rays": 0.3, "scale": 0.6 },
    "Storm": { "speed": 2.5, "rays": 1, "scale": 1.6, "height": 0.9 }
  }
}*/

void main() {
  // A strip counts as a slice through a wide wall.
  float wide = clamp(RENDERSIZE.x / RENDERSIZE.y, 0.5, 4.0);
  float up = isf_FragNormCoord.y;
  float x = ((isf_FragNormCoord.x - 0.5) * sqrt(wide) * 1.3 + (up - 0.5) * 0.12) * scale;
  float fold = valueNoise(vec2(x * 2.4 + TIME * 0.11, TIME * 0.23));
  float ray = valueNoise(vec2(x * 13.0 + fold * 6.0 - TIME * 0.5, TIME * 0.7));
  vec2 hem = vec2(0.27, 0.48) + fold * vec2(0.3, -0.25) + 0.1 * sin(x * vec2(5.0, 3.7) + TIME * vec2(0.5, -0.37));
  vec2 above = (up - hem) / (height * (1.0 + ray * rays));
  vec2 glow = smoothstep(-0.14, 0.03, above) * (1.0 - smoothstep(-0.1, 1.0, above)) * vec2(1.0, 0.7);
  float shade = dot(glow, vec2(0.32, 0.6) + above * 0.75) / (glow.x + glow.y + 1e-5);
  gl_FragColor = vec4(palette(shade + fold * 0.2), (glow.x + glow.y) * (0.85 + ray * rays));
}
