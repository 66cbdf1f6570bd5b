import { Code, LayersPlus, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useList, useRead } from '../../link/reads.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Problem, Row } from '../../ui/layout.tsx';
import { goTo } from '../../ui/route.ts';
import { StateBadge } from '../../ui/state-badge.tsx';
import { addLayer, putOnSelected } from '../look/selection.ts';
import styles from './content.module.css';
import { deleteItem } from './delete.ts';
import { InputDialog } from './input-dialog.tsx';
import { FOLLOWS_CONTENT, hasCode, isEffect, nameOf, shaderOf, useShader, type Item } from './items.ts';
import { Thumbnail } from './thumbnail.tsx';

const MOST_CUES_NAMED = 12;
/** What an item is, and all that can be done with it. */
export function Details({ item, onClose }: { item: Item; onClose: () => void }) {
  const { path, kind } = item;
  const [editing, setEditing] = useState(false);
  const listed = useRead('browse_content', { path, limit: 1 }, FOLLOWS_CONTENT);
  const shader = useShader(shaderOf(item)).data;
  const media = useRead('get_media', { path }, { enabled: kind === 'media' });
  const inputs = useList('list_inputs', {}, { enabled: kind === 'input', everyMs: 1000 });
  const input = inputs.data?.find((each) => each.path === path);
  const cues = kind === 'preset' ? [] : (shader?.usedByCues ?? []);
  const clip = media.data;

  if (editing && input) return <InputDialog stored={{ input, etag: inputs.etag }} onClose={onClose} />;
  return (
    <Dialog
      title={nameOf(item)}
      onClose={onClose}
      submit={{ label: isEffect(item) ? 'Add effect' : 'Play', run: () => void putOnSelected(item) }}
      footer={
        listed.data?.items[0]?.builtIn === false && (
          <Button
            tone="danger"
            icon={Trash2}
            onClick={() => void deleteItem(item).then((gone) => gone && onClose())}
          >
            Delete
          </Button>
        )
      }
    >
      <Thumbnail path={path} className={styles.large} />
      <Problem error={listed.error ?? media.error} />
      {kind === 'preset' && <p>A preset of {nameOf({ path: shaderOf(item) })}.</p>}
      {clip && (
        <p className="figures">
          {clip.width} × {clip.height} · {clip.codec}
          {clip.seconds > 0 && ` · ${clip.seconds.toFixed(1)} s at ${Number(clip.fps.toFixed(2))} fps`}
          {clip.alpha && ' · with transparency'}
        </p>
      )}
      {input && (
        <Row>
          <StateBadge state={input.status} />
          {'url' in input.source ? input.source.url : 'device' in input.source && input.source.device}
        </Row>
      )}
      {kind !== 'media' && kind !== 'input' && shader?.description && <p>{shader.description}</p>}
      {shader?.credit && <p className="muted">By {shader.credit}</p>}
      {cues.length > 0 && (
        <p className="muted">
          In {cues.length > 1 ? 'cues' : 'cue'} {cues.slice(0, MOST_CUES_NAMED).join(', ')}
          {cues.length > MOST_CUES_NAMED && ` and ${cues.length - MOST_CUES_NAMED} more`}
        </p>
      )}
      <Row>
        {!isEffect(item) && (
          <Button icon={LayersPlus} onClick={() => void addLayer(item).then(onClose)}>
            Add as a layer
          </Button>
        )}
        {shader && hasCode(shader) && (
          <Button icon={Code} onClick={() => goTo('design', 'shaders', shader.path)}>
            Open in the editor
          </Button>
        )}
        {input && (
          <Button icon={Pencil} onClick={() => setEditing(true)}>
            Edit
          </Button>
        )}
      </Row>
    </Dialog>
  );
}
