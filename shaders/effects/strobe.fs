/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Flashes the picture on and off. More than 3 flashes a second can harm photosensitive people, and a higher master speed or tempo makes it faster too.",
  "CATEGORIES": ["Beat"],
  "SPEED_INPUT": "rate",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "rate", "TYPE": "float", "LABEL": "Rate", "DEFAULT": 2.5, "MIN": 0, "MAX": 20,
      "DESCRIPTION": "Flashes a second, when free running. Above 3 can cause seizures in photosensitive people."
    },
    {
      "NAME": "sync", "TYPE": "long", "LABEL": "Sync", "DEFAULT": 0,
      "VALUES": [0, 1, 2, 3], "LABELS": ["Free", "Every beat", "Every 2 beats", "Every bar"],
      "DESCRIPTION": "Flashes at its own rate, or on the beat. Every beat passes 3 a second above 180 bpm."
    },
    {
      "NAME": "duty", "TYPE": "float", "LABEL": "Duty", "DEFAULT": 0.3, "MIN": 0.05, "MAX": 0.95,
      "DESCRIPTION": "The share of the time for which the picture shows."
    },
    {
      "NAME": "depth", "TYPE": "float", "LABEL": "Depth", "DEFAULT": 1, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How dark it gets between flashes."
    }
  ],
  "PRESETS": {
    "Slow blink": { "rate": 1, "duty": 0.5 },
    "Backbeat": { "sync": "Every 2 beats", "duty": 0.2 },
    "Shimmer": { "depth": 0.35, "duty": 0.5 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  float phase = sync == 0 ? TIME : BEAT * exp2(float(1 - sync));
  // At a rate of 0 the clock stands still, perhaps between flashes.
  bool shows = fract(phase) < duty || (sync == 0 && rate == 0.0);
  gl_FragColor = vec4(color.rgb, shows ? color.a : color.a * (1.0 - depth));
}
