/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Segments light one after another and fade, as on a theatre sign. Clear when unlit.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the light steps on: at 1, four steps a second."
    },
    {
      "NAME": "segments", "TYPE": "long", "LABEL": "Segments", "DEFAULT": 16, "MIN": 2, "MAX": 256,
      "DESCRIPTION": "How many segments the canvas is cut into, up to one for each pixel."
    },
    {
      "NAME": "spacing", "TYPE": "long", "LABEL": "Spacing", "DEFAULT": 4, "MIN": 2, "MAX": 32,
      "DESCRIPTION": "How many segments there are from one light to the next."
    },
    {
      "NAME": "tail", "TYPE": "float", "LABEL": "Tail", "DEFAULT": 0.8, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How much of the way to the next light a segment takes to fade."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Direction of travel in degrees: 0 is to the right, 90 upward."
    }
  ],
  "PRESETS": {
    "Marquee": { "segments": 48, "spacing": 3, "tail": 0.4 },
    "Runway": { "segments": 32, "spacing": 16, "speed": 4 },
    "Floors": { "segments": 8, "spacing": 8, "angle": 90 }
  }
}*/

void main() {
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  // From 0 to 1 across the canvas, whatever the angle.
  float along = dot(isf_FragNormCoord - 0.5, heading) / (abs(heading.x) + abs(heading.y)) + 0.5;
  float segment = floor(along * min(float(segments), dot(abs(heading), RENDERSIZE)));
  float laps = (TIME * 4.0 - segment) / float(spacing);
  float age = fract(laps) * float(spacing);
  float faded = smoothstep(0.0, tail * (float(spacing) - 0.25), age - 0.25);
  float light = smoothstep(0.0, 0.25, age) * (1.0 - faded);
  gl_FragColor = vec4(palette(0.25 + 0.75 * abs(fract(floor(laps) * 0.13) * 2.0 - 1.0)), light);
}
