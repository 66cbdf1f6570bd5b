/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Whatever moves leaves a fading trail of light.",
  "CATEGORIES": ["Feedback"],
  "PASSES": [{ "TARGET": "history", "PERSISTENT": true }],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "seconds", "TYPE": "float", "LABEL": "Seconds", "DEFAULT": 1, "MIN": 0.05, "MAX": 5,
      "DESCRIPTION": "How long a trail takes to fade from full to barely visible."
    }
  ],
  "PRESETS": {
    "Short": { "seconds": 0.3 },
    "Long exposure": { "seconds": 4 }
  }
}*/

void main() {
  vec4 now = IMG_THIS_PIXEL(inputImage);
  vec4 before = IMG_THIS_PIXEL(history);
  now.rgb *= now.a;
  before.rgb *= before.a;
  // An 8-bit buffer rounds a small loss away, so every frame takes at least one whole step.
  vec4 faded = min(before * exp2(-5.0 * TIMEDELTA / seconds), before - 1.0 / 255.0);
  vec4 light = max(now, faded);
  gl_FragColor = vec4(light.rgb / max(light.a, 1e-6), light.a);
}
