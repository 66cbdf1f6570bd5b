/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Comets race along lanes, each at its own pace, with a tapering tail. Clear between them.",
  "CATEGORIES": ["Generator", "Particles"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the comets fly."
    },
    {
      "NAME": "lanes", "TYPE": "long", "LABEL": "Lanes", "DEFAULT": 5, "MIN": 1, "MAX": 64,
      "DESCRIPTION": "How many lanes lie side by side. One always runs through the centre."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 1.5, "MIN": 0.5, "MAX": 12,
      "DESCRIPTION": "How many comets are in a lane at once."
    },
    {
      "NAME": "tail", "TYPE": "float", "LABEL": "Tail", "DEFAULT": 0.75, "MIN": 0.15, "MAX": 1,
      "DESCRIPTION": "How much of the gap behind a comet its tail fills."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Direction of travel in degrees: 0 is to the right, 90 upward."
    }
  ],
  "PRESETS": {
    "Lone": { "lanes": 1, "count": 1, "speed": 0.7 },
    "Shower": { "lanes": 13, "count": 2, "angle": -35 },
    "Risers": { "lanes": 15, "count": 1, "angle": 90 }
  }
}*/

void main() {
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  vec2 p = isf_FragNormCoord - 0.5;
  float across = dot(p, vec2(-heading.y, heading.x)) * float(lanes) + 0.5;
  vec4 lane = chance(floor(across), 0.0);
  float travel = (dot(p, heading) - TIME * (0.3 + 0.35 * lane.x)) * count + lane.y;
  float within = fract(travel);
  float glow = clamp((within - 0.9) / (0.9 * tail) + 1.0, 0.0, 1.0);
  float side = abs(fract(across) * 2.0 - 1.0) / (0.45 + 0.55 * glow);
  float nose = max(within - 0.9, 0.0) * 10.0;
  float light = glow * (1.0 - smoothstep(0.1, 1.0, side * side + nose * nose));
  float shade = 0.15 + 0.5 * chance(floor(across), floor(travel)).z + 0.35 * glow * glow;
  gl_FragColor = vec4(palette(shade), light);
}
