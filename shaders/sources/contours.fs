/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The height lines of a slowly shifting landscape flow downhill. Clear between the lines.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the lines flow."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 5,
      "DESCRIPTION": "Higher values give more, smaller hills."
    },
    {
      "NAME": "lines", "TYPE": "float", "LABEL": "Lines", "DEFAULT": 4, "MIN": 1, "MAX": 20,
      "DESCRIPTION": "How many lines lie between valley and peak."
    },
    {
      "NAME": "thickness", "TYPE": "float", "LABEL": "Thickness", "DEFAULT": 0.6, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How much of the space between lines is lit."
    }
  ],
  "PRESETS": {
    "Survey": { "lines": 12, "thickness": 0.35, "speed": 0.4 },
    "Agate": { "lines": 7, "thickness": 1, "scale": 0.7, "speed": 0.5 }
  }
}*/

void main() {
  // A long canvas holds up to twice as much as a square one, so a small panel stays bold and a wall full.
  float longer = max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = sqrt(min(longer / min(RENDERSIZE.x, RENDERSIZE.y), 4.0)) / longer;
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE * pixel;
  vec2 q = p * (1.8 * scale);
  float land = valueNoise(q + TIME * vec2(0.07, 0.04)) * 0.7
    + valueNoise(mat2(1.3, 0.9, -0.9, 1.3) * q - TIME * vec2(0.05, 0.11)) * 0.35
    + p.x * 0.25;
  float level = land * lines + TIME * 0.5;
  float light = 1.0 - smoothstep(0.35 * thickness, 1.1 * thickness, abs(fract(level) * 2.0 - 1.0));
  gl_FragColor = vec4(palette(0.25 + 0.75 * abs(fract(floor(level) * 0.12) * 2.0 - 1.0)), light);
}
