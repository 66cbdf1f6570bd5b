/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Stars stream out of the centre and stretch as they pass. Clear between them.",
  "CATEGORIES": ["Generator", "Particles"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the flight is."
    },
    {
      "NAME": "spokes", "TYPE": "long", "LABEL": "Spokes", "DEFAULT": 14, "MIN": 3, "MAX": 48,
      "DESCRIPTION": "How many paths the stars take on each side of the centre. A small canvas has fewer."
    },
    {
      "NAME": "streak", "TYPE": "float", "LABEL": "Streak", "DEFAULT": 0.45, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How long the streaks are."
    }
  ],
  "PRESETS": {
    "Drift": { "speed": 0.3, "streak": 0.15, "spokes": 20 },
    "Hyperspace": { "speed": 3, "streak": 1, "spokes": 24 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = 1.0 / max(RENDERSIZE.x, RENDERSIZE.y);
  float radius = length(p);
  // The nudge keeps atan defined at the very centre.
  float turn = atan(p.y, p.x + 1e-7) / radians(360.0);
  // One path lies along the middle line on either side, where a single strip is.
  float paths = 2.0 * min(float(spokes), ceil(0.35 / pixel));
  float around = fract(turn + 0.5 / paths) * paths;
  vec4 path = chance(floor(around), 0.0);
  float travel = log2(radius + 0.04) * 0.7 - TIME * (0.55 + 0.5 * path.x) + path.y;
  vec4 star = chance(floor(around), floor(travel));
  float within = fract(travel);
  float glow = clamp((within - 0.93) / (0.93 * streak) + 1.0, 0.0, 1.0);
  // However far away, a star is never thinner than a pixel.
  float width = 0.3 + pixel * paths * 0.1 / (radius + 0.01);
  float side = 1.0 - smoothstep(0.1, 1.0, abs(fract(around) - 0.35 - 0.3 * star.x) / width);
  float light = glow * (1.0 - smoothstep(0.93, 1.0, within)) * side * smoothstep(0.0, 0.2, radius);
  gl_FragColor = vec4(palette(0.25 + 0.4 * star.y + 0.35 * glow), light * 1.3);
}
