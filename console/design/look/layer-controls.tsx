import { ChevronDown, ChevronRight, Sparkles, X } from 'lucide-react';
import { memo, useEffect, useRef, useState, type ReactNode } from 'react';
import type { Effect } from '../../../engine/looks/schema.ts';
import { useLive } from '../../link/connection.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Empty, Panel } from '../../ui/layout.tsx';
import { percent } from '../../ui/slider.tsx';
import { Sortable } from '../../ui/sortable.tsx';
import { nameOf } from '../content/items.ts';
import { NumberRow } from './control-row.tsx';
import styles from './controls.module.css';
import { useLayerNumber, useSelection } from './selection.ts';
import { ownerOf, StageControls } from './stage-controls.tsx';
import { WayBack } from './way-back.tsx';

/** The source and effects of a layer, or without an id those of the base. */
export function LayerControls({ id }: { id: string | undefined }) {
  const layer = useLive(({ layers }) => layers.find((each) => each.id === id));
  const number = useLayerNumber(id);
  const stage = useLive(({ source }) => layer ?? source);
  const effects = useLive((live) => (layer ?? live).effects);
  const owner = ownerOf(layer ? 'layer' : 'source', id);
  return (
    <Panel
      title={`${layer ? `Layer ${number}` : 'Base'}${stage ? ` · ${nameOf(stage)}` : ''}`}
      className={styles.panel}
      tools={<WayBack layer={id} />}
    >
      {stage ? (
        <section aria-label={`Source ${nameOf(stage)}`} className={styles.card}>
          <StageControls key={stage.path} stage={stage} owner={owner}>
            {layer && (
              <NumberRow
                address={`${owner.address}/opacity`}
                label="Opacity"
                value={layer.opacity}
                home={1}
                format={percent}
              />
            )}
          </StageControls>
        </section>
      ) : (
        <Empty icon={Sparkles} title="Nothing is playing">
          <p>Choose a source in the library.</p>
        </Empty>
      )}
      <Sortable
        label="Effects"
        items={effects}
        nameOf={nameOf}
        onMove={(_id, ids) => write('reorder_effects', { ids })}
      >
        {(effect, grip) => <EffectCard effect={effect} grip={grip} />}
      </Sortable>
      {stage && effects.length === 0 && (
        <p className={styles.next}>No effects yet. Choose one under Effects in the library.</p>
      )}
    </Panel>
  );
}

function EffectCard({ effect, grip }: { effect: Effect; grip: ReactNode }) {
  const { id, enabled } = effect;
  const name = nameOf(effect);
  const [open, setOpen] = useState(true);
  const card = useRef<HTMLElement>(null);
  const isNew = useSelection(({ addedEffect }) => addedEffect === id);
  useEffect(() => {
    if (isNew) card.current!.scrollIntoView({ block: 'nearest' });
  }, [isNew]);
  return (
    <section
      ref={card}
      aria-label={`Effect ${name}`}
      className={styles.card}
      data-off={!enabled || undefined}
    >
      <header>
        {grip}
        <Button tone="quiet" className={styles.fold} aria-expanded={open} onClick={() => setOpen(!open)}>
          <span className="ellipsis">{name}</span>
          {open ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        </Button>
        <Switch
          label={`Apply ${name}`}
          bare
          checked={enabled}
          onChange={(on) => write('update_effect', { id, enabled: on })}
        />
        <IconButton icon={X} label={`Remove ${name}`} onClick={() => void act('remove_effect', { id })} />
      </header>
      {open && <EffectControls effect={effect} />}
    </section>
  );
}

/** Spared the renders of a drag, and of changes to other effects. */
const EffectControls = memo(function EffectControls({ effect }: { effect: Effect }) {
  const owner = ownerOf('effect', effect.id);
  return (
    <StageControls key={effect.path} stage={effect} owner={owner}>
      <NumberRow address={`${owner.address}/mix`} label="Mix" value={effect.mix} home={1} format={percent} />
    </StageControls>
  );
});
