/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Waves of light pass through a field of hexagons. Clear along the joints.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the waves pass."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 4.3, "MIN": 2, "MAX": 48,
      "DESCRIPTION": "How many hexagons fit across a square canvas."
    },
    {
      "NAME": "scatter", "TYPE": "float", "LABEL": "Scatter", "DEFAULT": 0.35, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "0 lights them in rings from the centre, and 1 at random."
    },
    {
      "NAME": "gap", "TYPE": "float", "LABEL": "Gap", "DEFAULT": 0.15, "MIN": 0, "MAX": 0.6,
      "DESCRIPTION": "How wide the joints are."
    }
  ],
  "PRESETS": {
    "Shield": { "scatter": 0, "count": 10, "speed": 1.5 },
    "Hive": { "scatter": 1, "speed": 0.5, "count": 7 }
  }
}*/

void main() {
  // A long canvas holds up to twice as much as a square one, so a small panel stays bold and a wall full.
  float longer = max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = sqrt(min(longer / min(RENDERSIZE.x, RENDERSIZE.y), 4.0)) / longer;
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE * pixel;
  // Hexagon centres are two rectangular grids, one in the gaps of the other.
  const vec2 PITCH = vec2(1.0, 1.7320508);
  vec2 q = p * count / PITCH;
  vec2 even = floor(q + 0.5);
  vec2 odd = floor(q) + 0.5;
  vec2 centre = length((q - even) * PITCH) < length((q - odd) * PITCH) ? even : odd;
  vec2 within = abs(q - centre) * PITCH;
  float rim = 2.0 * max(within.x, dot(within, PITCH * 0.5));
  float phase = TIME * 0.5 - length(centre * PITCH) / count * 1.1 + scatter * chance(centre.x * 2.0, centre.y * 2.0).x;
  float glow = smoothstep(0.0, 0.15, fract(phase)) * (1.0 - smoothstep(0.15, 1.0, fract(phase)));
  float inside = clamp((1.0 - gap - rim) / (count * pixel * 2.0) + 0.75, 0.0, 1.0);
  gl_FragColor = vec4(palette(0.15 + 0.8 * glow), inside * (0.5 + 0.5 * glow));
}
