import { Blend, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { blendModeSchema } from '../../../engine/looks/blend-schema.ts';
import { BLANK_LOOK, MAX_LAYERS, type Effect, type Layer } from '../../../engine/looks/schema.ts';
import { useLive } from '../../link/connection.ts';
import { act, write } from '../../link/writes.ts';
import { IconButton } from '../../ui/button.tsx';
import { Select, Switch } from '../../ui/fields.tsx';
import { Callout, Panel } from '../../ui/layout.tsx';
import { percent, Slider } from '../../ui/slider.tsx';
import { Sortable } from '../../ui/sortable.tsx';
import { inWords, optionsOf } from '../../ui/words.ts';
import { useContentDrop } from '../content/drag.ts';
import { isEffect, nameOf } from '../content/items.ts';
import { Thumbnail } from '../content/thumbnail.tsx';
import styles from './layers.module.css';
import { addLayer, BASE, COMPOSITION, putOn, select, useSelected, type Place } from './selection.ts';

const BLENDS = optionsOf(blendModeSchema.options);

const withEffects = (role: string, effects: Effect[]) =>
  [role, effects.map(nameOf).join(', ')].filter(Boolean).join(' · ');

/** The top of the picture is the top of the list. */
export function Layers() {
  const layers = useLive((live) => live.layers);
  const base = useLive(({ source }) => source?.path);
  const baseEffects = useLive(({ effects }) => withEffects('Base', effects));
  const warnings = useLive((live) => live.warnings);
  const composed = useLive(({ composition }) =>
    Object.entries(composition)
      .filter(([name, value]) => value !== Reflect.get(BLANK_LOOK.composition, name))
      .map(([name]) => inWords(name))
      .join(', '),
  );
  const drop = useContentDrop(addLayer, (item) => !isEffect(item));
  return (
    <div className={styles.layers} {...drop}>
      <Panel title="Layers">
        {warnings?.map((warning) => (
          <Callout key={warning}>{warning}</Callout>
        ))}
        <div className={styles.stack}>
          <LayerRow
            place={COMPOSITION}
            name="Composition"
            note={composed || 'Colour and mirrors, over everything'}
          />
          <Sortable
            label="Layers, from the top"
            items={layers.toReversed()}
            nameOf={nameOf}
            onMove={(id, ids) => write('update_layer', { id, position: ids.length - ids.indexOf(id) })}
          >
            {(layer, grip) => (
              <LayerRow
                place={layer.id}
                path={layer.path}
                name={nameOf(layer)}
                note={withEffects(`Layer ${layers.indexOf(layer) + 1}`, layer.effects)}
                grip={grip}
                off={!layer.enabled}
              >
                <Mixing layer={layer} />
              </LayerRow>
            )}
          </Sortable>
          <LayerRow
            place={BASE}
            path={base}
            name={base ? nameOf({ path: base }) : 'No source'}
            note={baseEffects}
          />
        </div>
        {layers.length < MAX_LAYERS && (
          <p className={styles.next}>
            For another layer, <span>drag a source here, or </span>press ··· on a source in the library.
          </p>
        )}
      </Panel>
    </div>
  );
}

interface RowProps {
  place: Place;
  path?: string;
  name: string;
  note: string;
  grip?: ReactNode;
  off?: boolean;
  children?: ReactNode;
}

function LayerRow({ place, path, name, note, grip, off, children }: RowProps) {
  const selected = useSelected() === place;
  const drop = useContentDrop(
    (item) => putOn(place, item),
    () => place !== COMPOSITION,
  );
  return (
    <div className={styles.row} data-off={off || undefined} {...drop}>
      {grip}
      <button type="button" className={styles.choose} aria-current={selected} onClick={() => select(place)}>
        {path ? (
          <Thumbnail key={path} path={path} className={styles.picture} />
        ) : (
          <span className={styles.picture}>{place === COMPOSITION && <Blend aria-hidden />}</span>
        )}
        <span className="ellipsis">{name}</span>
        <small className="ellipsis muted">{note}</small>
      </button>
      {children}
    </div>
  );
}

function Mixing({ layer }: { layer: Layer }) {
  const { id } = layer;
  const name = nameOf(layer);
  return (
    <>
      <div className={styles.mixing}>
        <Select
          label={`Blend of ${name}`}
          bare
          value={layer.blend}
          options={BLENDS}
          onChange={(blend) => write('update_layer', { id, blend })}
        />
        <Slider
          label="Opacity"
          value={layer.opacity}
          home={1}
          format={percent}
          onChange={(opacity) => write('update_layer', { id, opacity })}
        />
      </div>
      <Switch
        label={`Show ${name}`}
        bare
        checked={layer.enabled}
        onChange={(enabled) => write('update_layer', { id, enabled })}
      />
      <IconButton
        icon={X}
        label={`Remove the layer ${name}`}
        onClick={() => void act('remove_layer', { id })}
      />
    </>
  );
}
