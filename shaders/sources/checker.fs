/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A chequerboard whose rows slide one square on every beat, in opposite directions. Every other square is clear.",
  "CATEGORIES": ["Generator", "Geometric", "Beat"],
  "INPUTS": [
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 4, "MIN": 1, "MAX": 64,
      "DESCRIPTION": "How many squares fit across a square canvas."
    },
    {
      "NAME": "glide", "TYPE": "float", "LABEL": "Glide", "DEFAULT": 0.5, "MIN": 0.02, "MAX": 1,
      "DESCRIPTION": "How much of a beat the slide takes."
    },
    {
      "NAME": "beats", "TYPE": "float", "LABEL": "Beats", "DEFAULT": 1, "MIN": 0.5, "MAX": 16,
      "DESCRIPTION": "How many beats there are to a slide."
    }
  ],
  "PRESETS": {
    "Snap": { "glide": 0.02, "count": 2 },
    "Conveyor": { "glide": 1, "beats": 2, "count": 6 },
    "Fine": { "count": 16 }
  }
}*/

void main() {
  // A long canvas holds up to twice as much as a square one, so a small panel stays bold and a wall full.
  float longer = max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = sqrt(min(longer / min(RENDERSIZE.x, RENDERSIZE.y), 4.0)) / longer;
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE * pixel;
  float steps = BEAT / beats;
  float slide = floor(steps) + smoothstep(0.0, glide, fract(steps));
  float row = floor(p.y * count + 0.5);
  float odd = mod(row, 2.0);
  float across = (p.x + 0.5) * count + odd + slide * (odd * 2.0 - 1.0);
  float inside = clamp((0.5 - abs(fract(across * 0.5 + 0.25) * 2.0 - 1.0)) / (count * pixel) + 0.5, 0.0, 1.0);
  float shade = abs(fract(floor(across * 0.5 + 0.25) * 0.13 + row * 0.09 + p.x * 0.1) * 2.0 - 1.0);
  gl_FragColor = vec4(palette(0.25 + 0.75 * shade), inside);
}
