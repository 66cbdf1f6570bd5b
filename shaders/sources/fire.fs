/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Flames lick upward, hottest at the end of the palette. Clear above them.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the flames rise."
    },
    {
      "NAME": "height", "TYPE": "float", "LABEL": "Height", "DEFAULT": 0.85, "MIN": 0.2, "MAX": 2,
      "DESCRIPTION": "How far up the canvas the flames reach."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 4,
      "DESCRIPTION": "Higher values give more, thinner flames."
    },
    {
      "NAME": "turbulence", "TYPE": "float", "LABEL": "Turbulence", "DEFAULT": 1, "MIN": 0.2, "MAX": 2,
      "DESCRIPTION": "How ragged the flames are."
    }
  ],
  "PRESETS": {
    "Embers": { "speed": 0.35, "height": 0.65, "scale": 1.8 },
    "Inferno": { "speed": 1.6, "height": 1.3, "turbulence": 1.5 },
    "Torches": { "scale": 0.6, "turbulence": 1.7 }
  }
}*/

void main() {
  // A strip counts as a slice through a wide wall.
  float wide = clamp(RENDERSIZE.x / RENDERSIZE.y, 0.5, 4.0);
  float up = isf_FragNormCoord.y;
  vec2 p = vec2((isf_FragNormCoord.x - 0.5) * wide * 4.5, up * 1.7) * scale;
  float large = valueNoise(vec2(p.x + up * 0.4, p.y - TIME * 1.7));
  float small = valueNoise(p * 2.3 + vec2(large * 1.4 + 17.3, -TIME * 4.9));
  float heat = 0.95 - up / height + (large * 0.8 + small * 0.5) * (0.35 + up) * turbulence;
  gl_FragColor = vec4(palette(heat * 0.95 + 0.08), smoothstep(0.0, 0.25, heat));
}
