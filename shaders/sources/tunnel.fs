/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A flight down a tunnel of lit panels that fades into the distance.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the walls fly past."
    },
    {
      "NAME": "panels", "TYPE": "long", "LABEL": "Panels", "DEFAULT": 6, "MIN": 2, "MAX": 24,
      "DESCRIPTION": "How many panels go round the tunnel."
    },
    {
      "NAME": "twist", "TYPE": "float", "LABEL": "Twist", "DEFAULT": 0.3, "MIN": -2, "MAX": 2,
      "DESCRIPTION": "How much the tunnel winds."
    },
    {
      "NAME": "square", "TYPE": "float", "LABEL": "Square", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "0 is a round tunnel and 1 a square one."
    }
  ],
  "PRESETS": {
    "Corridor": { "square": 1, "twist": 0, "panels": 4 },
    "Wormhole": { "twist": 1.5, "speed": 2, "panels": 3 },
    "Cathedral": { "speed": 0.4, "panels": 16, "twist": 0 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float radius = mix(length(p), max(abs(p.x), abs(p.y)), square);
  // The nudge keeps atan defined at the very centre.
  float turn = atan(p.y, p.x + 1e-7) / radians(360.0);
  // Far rings would be finer than the pixels of a small canvas, so there the view is flatter.
  float depth = 1.1 / (radius + 0.16 + 2.0 / max(RENDERSIZE.x, RENDERSIZE.y));
  float ahead = depth + TIME;
  float ring = abs(fract(ahead) * 2.0 - 1.0);
  float around = abs(fract(turn * float(panels) + (depth + TIME * 0.5) * twist) * 2.0 - 1.0);
  float light = (1.0 - smoothstep(0.45, 0.95, ring)) * (0.2 + 0.8 * smoothstep(0.05, 0.5, around));
  float shade = 0.2 + 0.65 * abs(fract(floor(ahead) * 0.17) * 2.0 - 1.0) + 0.15 * around;
  gl_FragColor = vec4(palette(shade) * light * smoothstep(0.0, 0.16, radius), 1.0);
}
