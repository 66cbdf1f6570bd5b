/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Echoes of the picture fly outward or inward and turn, as when a camera films its own screen.",
  "CATEGORIES": ["Feedback"],
  "PASSES": [{ "TARGET": "history", "PERSISTENT": true }],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "zoom", "TYPE": "float", "LABEL": "Zoom", "DEFAULT": 1.2, "MIN": -4, "MAX": 4,
      "DESCRIPTION": "How many times the echoes double in size each second. Below 0 they shrink."
    },
    {
      "NAME": "spin", "TYPE": "float", "LABEL": "Spin", "DEFAULT": 20, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "How fast the echoes turn, in degrees a second."
    },
    {
      "NAME": "seconds", "TYPE": "float", "LABEL": "Seconds", "DEFAULT": 2, "MIN": 0.1, "MAX": 5,
      "DESCRIPTION": "How long an echo takes to fade from full to barely visible."
    }
  ],
  "PRESETS": {
    "Warp": { "zoom": 3, "spin": 0, "seconds": 1 },
    "Vortex": { "zoom": -0.8, "spin": 120, "seconds": 3 },
    "Smoke": { "zoom": 0.3, "spin": 0, "seconds": 4 }
  }
}*/

// Colour counts by its alpha, or transparent pixels would bleed into their neighbours.
vec4 lit(vec4 color) {
  return vec4(color.rgb * color.a, color.a);
}

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float angle = radians(spin) * TIMEDELTA;
  vec2 turn = vec2(cos(angle), sin(angle)) * exp2(-zoom * TIMEDELTA);
  vec2 from = mat2(turn.x, -turn.y, turn.y, turn.x) * ((isf_FragNormCoord - 0.5) * shape) / shape;
  // Echoes that turn off a strip would leave nothing, so only shrinking brings in the empty outside.
  vec2 outside = abs(isf_FragNormCoord - 0.5) * exp2(-zoom * TIMEDELTA) - 0.5 + 0.5 / RENDERSIZE;
  vec2 kept = clamp(1.0 - outside * RENDERSIZE, 0.0, 1.0);
  vec4 before = lit(IMG_NORM_PIXEL(history, from + 0.5)) * kept.x * kept.y;
  // An 8-bit buffer rounds a small loss away, so every frame takes at least one whole step.
  vec4 faded = min(before * exp2(-5.0 * TIMEDELTA / seconds), before - 1.0 / 255.0);
  vec4 light = max(lit(IMG_THIS_PIXEL(inputImage)), faded);
  gl_FragColor = vec4(light.rgb / max(light.a, 1e-6), light.a);
}
