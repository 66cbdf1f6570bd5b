/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Arms of light wind out of the centre and turn.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the spiral turns."
    },
    {
      "NAME": "arms", "TYPE": "long", "LABEL": "Arms", "DEFAULT": 3, "MIN": 1, "MAX": 12,
      "DESCRIPTION": "How many arms there are."
    },
    {
      "NAME": "twist", "TYPE": "float", "LABEL": "Twist", "DEFAULT": 1, "MIN": -4, "MAX": 4,
      "DESCRIPTION": "How tightly the arms wind. 0 gives straight rays; below 0 they wind the other way."
    },
    {
      "NAME": "shadow", "TYPE": "float", "LABEL": "Shadow", "DEFAULT": 0.9, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How dark it is between the arms."
    }
  ],
  "PRESETS": {
    "Sunburst": { "twist": 0, "arms": 9 },
    "Galaxy": { "arms": 2, "twist": 2, "speed": 0.4 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float radius = length(p);
  // The nudge keeps atan defined at the very centre.
  float turn = atan(p.y, p.x + 1e-7) / radians(360.0);
  float phase = turn * float(arms) + sqrt(radius) * 3.0 * twist - TIME * 0.4;
  float ridge = abs(fract(phase) * 2.0 - 1.0);
  float light = 1.0 - shadow * (1.0 - smoothstep(0.05, 0.75, ridge));
  float shade = radius * 0.8 + ridge * 0.1 - TIME * 0.05;
  gl_FragColor = vec4(palette(abs(fract(shade) * 2.0 - 1.0)) * light, 1.0);
}
