/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Bars or chevrons march across the canvas, each in its own colour. Clear between them.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast they march: at 1, one stripe a second."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 2.5, "MIN": 0.5, "MAX": 48,
      "DESCRIPTION": "How many stripes fit across a square canvas."
    },
    {
      "NAME": "width", "TYPE": "float", "LABEL": "Width", "DEFAULT": 0.55, "MIN": 0.05, "MAX": 1,
      "DESCRIPTION": "The share of the canvas that the stripes cover."
    },
    {
      "NAME": "bend", "TYPE": "float", "LABEL": "Bend", "DEFAULT": 0.8, "MIN": -2, "MAX": 2,
      "DESCRIPTION": "0 gives straight bars; more bends them into arrows."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Direction of travel in degrees: 0 is to the right, 90 upward."
    }
  ],
  "PRESETS": {
    "Bars": { "bend": 0 },
    "Barber pole": { "bend": 0, "angle": 35, "width": 1, "count": 5 },
    "Going up": { "angle": 90, "bend": 0.5, "count": 4, "width": 0.35 }
  }
}*/

void main() {
  // A long canvas holds up to twice as much as a square one, so a small panel stays bold and a wall full.
  float longer = max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = sqrt(min(longer / min(RENDERSIZE.x, RENDERSIZE.y), 4.0)) / longer;
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE * pixel;
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  float along = dot(p, heading) + bend * abs(dot(p, vec2(-heading.y, heading.x)));
  float phase = along * count - TIME;
  float edge = count * pixel * 2.0 * (1.0 + 0.5 * abs(bend));
  float inside = clamp((width * (1.0 + edge) - abs(fract(phase) * 2.0 - 1.0)) / edge, 0.0, 1.0);
  float shade = abs(fract(floor(phase) * 0.14) * 2.0 - 1.0);
  gl_FragColor = vec4(palette(0.2 + 0.68 * shade + 0.12 * fract(phase)), inside);
}
