/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A bar of light sweeps from side to side and leaves a glow behind. Clear elsewhere.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast it sweeps: at 1, across in a second."
    },
    {
      "NAME": "tail", "TYPE": "float", "LABEL": "Tail", "DEFAULT": 0.55, "MIN": 0.05, "MAX": 1,
      "DESCRIPTION": "How long the glow lasts."
    },
    {
      "NAME": "count", "TYPE": "long", "LABEL": "Count", "DEFAULT": 1, "MIN": 1, "MAX": 16,
      "DESCRIPTION": "How many bars there are, mirrored in pairs."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "The line of the sweep in degrees: 0 is sideways, 90 up and down."
    }
  ],
  "PRESETS": {
    "Sentry": { "speed": 0.5, "tail": 0.2 },
    "Clap": { "count": 2 },
    "Copier": { "angle": 90, "speed": 0.5, "tail": 0.8 }
  }
}*/

void main() {
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  // From 0 to 1 across the canvas, whatever the angle.
  float along = dot(isf_FragNormCoord - 0.5, heading) / (abs(heading.x) + abs(heading.y)) + 0.5;
  float place = 1.0 - abs(fract(along * float(count) * 0.5) * 2.0 - 1.0);
  // How long ago the bar passed here on its way out, and on its way back.
  vec2 age = fract(TIME * 0.5 + vec2(-0.5, 0.5) * place + 0.04);
  vec2 left = clamp(1.0 - (age - 0.04) / (0.9 * tail), 0.0, 1.0);
  vec2 glows = left * left * smoothstep(0.0, 0.04, age);
  float glow = max(glows.x, glows.y);
  gl_FragColor = vec4(palette(0.2 + 0.7 * sqrt(glow)), glow * 1.2);
}
