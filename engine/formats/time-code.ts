export interface TimeCodePosition {
  /** Real seconds since 00:00:00:00, so drop-frame labels are already accounted for. */
  seconds: number;
  /** 24, 25, 29.97 (exactly 30000 / 1001) or 30. */
  fps: number;
}

export interface TimeCodeLabel {
  hours: number;
  minutes: number;
  seconds: number;
  frames: number;
  /** 0 to 3, as MIDI and Art-Net both number the rates. */
  type: number;
}

const FRAMES_IN_LABEL = [24, 25, 30, 30];
const DROP_FRAME = 2;

/** Undefined for a label that no clock shows. */
export function positionOf(label: TimeCodeLabel): TimeCodePosition | undefined {
  const { hours, minutes, seconds, frames, type } = label;
  const perSecond = FRAMES_IN_LABEL[type];
  if (!perSecond || hours > 23 || minutes > 59 || seconds > 59 || frames >= perSecond) return undefined;
  const allMinutes = hours * 60 + minutes;
  const labelled = (allMinutes * 60 + seconds) * perSecond + frames;
  if (type !== DROP_FRAME) return { seconds: labelled / perSecond, fps: perSecond };
  // Two labels are skipped at each minute but every tenth.
  const skipped = 2 * (allMinutes - Math.floor(allMinutes / 10));
  const fps = 30000 / 1001;
  return { seconds: (labelled - skipped) / fps, fps };
}
