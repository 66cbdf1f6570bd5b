import { Ellipsis, LayersPlus } from 'lucide-react';
import { memo } from 'react';
import { useLive } from '../../link/connection.ts';
import { IconButton } from '../../ui/button.tsx';
import { addLayer, putOnSelected } from '../look/selection.ts';
import styles from './content.module.css';
import { draggable } from './drag.ts';
import { isEffect, nameOf, shaderOf, type Item } from './items.ts';
import { Thumbnail } from './thumbnail.tsx';

export const Tile = memo(function Tile({ item, onOpen }: { item: Item; onOpen: (item: Item) => void }) {
  const name = nameOf(item);
  const shader = item.kind === 'preset' ? nameOf({ path: shaderOf(item) }) : undefined;
  const fullName = shader ? `${name} (${shader})` : name;
  const isLive = useLive((live) =>
    [live.source, ...live.layers, ...[live, ...live.layers].flatMap(({ effects }) => effects)].some(
      (stage) => stage?.path === item.path,
    ),
  );
  return (
    <div className={styles.tile} {...draggable(item)}>
      <button
        type="button"
        aria-label={`${isEffect(item) ? 'Add' : 'Play'} ${fullName}`}
        aria-current={isLive}
        title={item.path}
        onClick={() => void putOnSelected(item)}
      >
        <Thumbnail path={item.path} />
        <span className={styles.caption}>
          <span className="ellipsis">{name}</span>
          {shader && <small className="ellipsis muted">{shader}</small>}
        </span>
      </button>
      {!isEffect(item) && (
        <IconButton
          icon={LayersPlus}
          label={`Add ${fullName} as a layer`}
          title="Add as a layer"
          className={styles.asLayer}
          onClick={() => void addLayer(item)}
        />
      )}
      <IconButton
        icon={Ellipsis}
        label={`More about ${fullName}`}
        title="More"
        className={styles.more}
        onClick={() => onOpen(item)}
      />
    </div>
  );
});
