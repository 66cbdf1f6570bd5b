/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Shells burst into sparks that spread, droop and die. Clear in the sky around them.",
  "CATEGORIES": ["Generator", "Particles"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How often shells burst."
    },
    {
      "NAME": "size", "TYPE": "float", "LABEL": "Size", "DEFAULT": 1, "MIN": 0.4, "MAX": 2,
      "DESCRIPTION": "How large the bursts are."
    },
    {
      "NAME": "sparks", "TYPE": "long", "LABEL": "Sparks", "DEFAULT": 17, "MIN": 6, "MAX": 40,
      "DESCRIPTION": "How many sparks a shell throws."
    }
  ],
  "PRESETS": {
    "Willows": { "speed": 0.5, "size": 1.5, "sparks": 28 },
    "Finale": { "speed": 2.2, "size": 1.2 },
    "Crackers": { "speed": 1.6, "size": 0.6, "sparks": 8 }
  }
}*/

// The light of one launcher's shell, and that light times its colour.
vec2 burst(vec2 at, float wide, float launcher) {
  float life = TIME * 0.5 + launcher * 0.667 + 0.2;
  float age = fract(life);
  vec4 shell = chance(launcher, floor(life));
  float across = ((launcher + shell.x) / 3.0 - 0.5) * wide * 0.85;
  vec2 p = at - vec2(across, shell.y * 0.22 - 0.03 - 0.15 * age * age);
  float left = 1.0 - age;
  float reach = length(p) / (size * (0.24 + 0.16 * wide) * (1.03 - left * left * left));
  // The nudge keeps atan defined at the very centre.
  float turn = atan(p.y, p.x + 1e-7) / radians(360.0);
  float around = fract(turn + shell.z) * float(sparks);
  float tip = reach * (1.0 + 0.55 * fract(floor(around) * 0.618));
  float width = 0.55 + min(5.0 / RENDERSIZE.y, 0.4);
  float spark = 1.0 - smoothstep(0.0, width, abs(fract(around) * 2.0 - 1.0) * reach * (0.7 + age));
  float trail = smoothstep(age * 1.1 - 0.3, 0.9, tip) * (1.0 - smoothstep(0.9, 1.05, tip));
  float light = spark * trail * (1.0 - age * age * age) * smoothstep(0.0, 0.04, age);
  return light * vec2(1.0, 0.25 + 0.45 * shell.w + 0.3 * left);
}

void main() {
  // A strip counts as a slice through a wide wall.
  float wide = clamp(RENDERSIZE.x / RENDERSIZE.y, 0.5, 4.0);
  vec2 at = (isf_FragNormCoord - 0.5) * vec2(wide, 1.0);
  vec2 sum = burst(at, wide, 0.0);
  sum += burst(at, wide, 1.0);
  sum += burst(at, wide, 2.0);
  gl_FragColor = vec4(palette(sum.y / (sum.x + 1e-5)), sum.x * 1.6);
}
