import type { Lettering } from '../../engine/media/feed.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { drawText } from './lettering.ts';

export default function typeset({
  text,
  lettering,
  grid,
}: {
  text: string;
  lettering: Lettering;
  grid: Size;
}) {
  return drawText(text, lettering, grid);
}
