import { History } from 'lucide-react';
import type { Modulation } from '../../../engine/modulation/schema.ts';
import { write } from '../../link/writes.ts';
import { IconButton } from '../../ui/button.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { nameOf } from '../content/items.ts';
import { useSelection, type Replaced } from './selection.ts';
import { ownerOf } from './stage-controls.tsx';
import { rewire, withInputs } from './wiring.ts';

/** `now`, with the wires that `earlier` had to addresses under `owner`, and the modulators that they need. */
function withWiresOf(earlier: Modulation, owner: string, now: Modulation): Modulation {
  const lost = earlier.wires.filter(
    ({ to }) => to.startsWith(`${owner}/`) && !now.wires.some((wire) => wire.to === to),
  );
  const needed = withInputs(
    earlier,
    lost.map(({ from }) => from),
  );
  for (const { id } of now.modulators) needed.delete(id);
  return {
    modulators: [...now.modulators, ...earlier.modulators.filter(({ id }) => needed.has(id))],
    wires: [...now.wires, ...lost],
  };
}

async function putBack(entry: Replaced): Promise<void> {
  const { layer, stage, modulation } = entry;
  await (layer === undefined
    ? write('activate_content', stage)
    : write('update_layer', { id: layer, ...stage }));
  useSelection.setState(({ replaced }) => ({ replaced: replaced.filter((each) => each !== entry) }));
  const { address } = ownerOf(layer === undefined ? 'source' : 'layer', layer);
  if (modulation) await rewire((now) => withWiresOf(modulation, address, now));
}

/** Playing a source is no undo step, and a stray click in the library must not cost the tuning of the one before. */
export function WayBack({ layer }: { layer: string | undefined }) {
  const entry = useSelection(({ replaced }) => replaced.findLast((each) => each.layer === layer));
  if (!entry) return null;
  return (
    <IconButton
      icon={History}
      label={`Back to ${nameOf(entry.stage)}`}
      onClick={() => void putBack(entry).catch(reportProblem)}
    />
  );
}
