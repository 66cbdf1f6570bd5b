/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A grid of dots swells and shrinks in waves, like a halftone print. Clear between them.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the waves pass."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 9, "MIN": 3, "MAX": 64,
      "DESCRIPTION": "How many dots fit along the longer side."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 4,
      "DESCRIPTION": "Higher values give more, shorter waves."
    }
  ],
  "PRESETS": {
    "Halftone": { "count": 32 },
    "Polka": { "count": 5, "speed": 0.5, "scale": 2 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = 1.0 / max(RENDERSIZE.x, RENDERSIZE.y);
  // On a coarse canvas each dot gets a whole number of pixels, or the grid would beat against them.
  float pitch = max(floor(1.0 / (count * pixel) + 0.5), 3.0) * pixel;
  vec2 q = (p + 0.5 * pixel * (1.0 - mod(RENDERSIZE, 2.0))) / pitch;
  vec2 centre = floor(q + 0.5) * pitch * scale;
  float wave = 0.5 + 0.3 * sin(dot(centre, vec2(7.0, 4.0)) - TIME * 2.1) + 0.2 * sin(dot(centre, vec2(-4.0, 9.0)) + TIME * 1.3);
  float inside = (0.08 + 0.45 * wave - length(fract(q + 0.5) - 0.5)) * pitch / pixel + 0.5;
  gl_FragColor = vec4(palette(0.15 + 0.85 * wave), inside);
}
