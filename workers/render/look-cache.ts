import { type Draw, drawsOf, type Graph, type Pass } from '../../engine/graph/graph.ts';
import { LED_KINDS, type LedKind } from '../../engine/graph/led-kind.ts';
import { type Structure, variantOf } from '../../engine/graph/structure.ts';
import { isPlain, type LookFrame } from '../../engine/playback/look-frame.ts';
import type { Size } from '../../engine/plan/plan.ts';
import type { Readiness } from '../../engine/playback/playback.ts';
import type { Gl } from './gl/context.ts';
import { Program } from './gl/program.ts';
import { type Frame, type LookPrograms, Painter } from './painter.ts';

const MAX_LOOKS = 64;
/** Mesa holds over 1.5 MB for each, and a look has from one to dozens. */
const KEPT_PROGRAMS = 64;
/** No look is shed that was asked for this few frames ago, however large it is. */
const RECENT_FRAMES = 44;

interface Entry {
  structure: Structure;
  readiness: Readiness;
  /** The graph's draws that are not linked yet. */
  unlinked: Draw[];
  linked: Program[];
  programs?: LookPrograms;
  lastUse: number;
  lastFrame: number;
}

/** The programs of the looks used most recently, and the painter that draws with them. */
export class LookCache {
  readonly painter: Painter;
  private readonly entries = new Map<string, Entry>();
  private readonly toLink: Entry[] = [];
  private uses = 0;
  private programCount = 0;
  /** While this is set, programs tuned for such LEDs replace a showing look's once they are compiled. */
  tunedFor: LedKind | undefined;

  /** `onNeeded` is told of each new structure, and answers in time through `receive` or `fail`. */
  constructor(
    private readonly gl: Gl,
    private readonly onNeeded: (structure: Structure) => void,
  ) {
    this.painter = new Painter(gl, (look) => this.programsOf(look));
  }

  readiness(structure: Structure): Readiness {
    return this.use(structure).readiness;
  }

  /** Whether the look's last draw reads no texture of the look's own. */
  isFused(structure: Structure): boolean {
    return this.use(structure).programs?.last.draw.images.length === 0;
  }

  receive(key: string, graph: Graph): void {
    const entry = this.entries.get(key);
    if (entry?.readiness !== 'compiling' || this.toLink.includes(entry)) return;
    entry.unlinked = drawsOf(graph);
    this.toLink.push(entry);
  }

  fail(key: string): void {
    const entry = this.entries.get(key);
    if (entry?.readiness === 'compiling') entry.readiness = 'failed';
  }

  forget(key: string): void {
    const entry = this.entries.get(key);
    if (entry) this.evict(entry);
  }

  /** Lets looks that failed be tried again. */
  forgetFailures(): void {
    for (const entry of this.entries.values()) if (entry.readiness === 'failed') this.evict(entry);
  }

  get hasWork(): boolean {
    return this.toLink.length > 0;
  }

  /** Links one program, which is as much as fits between two frames. Throws what the driver refuses. */
  linkNext(canvas: Size): void {
    const entry = this.toLink.shift()!;
    entry.readiness = 'failed';
    const program = new Program(this.gl, entry.unlinked.shift()!);
    entry.linked.push(program);
    this.programCount++;
    this.painter.warm(program, entry.structure, canvas);
    entry.readiness = entry.unlinked.length > 0 ? 'compiling' : 'ready';
    if (entry.readiness === 'compiling') this.toLink.unshift(entry);
    else entry.programs = programsFrom(entry.linked);
  }

  /** Lets go of one look that is out of use, if too many programs are held. Returns whether it did. */
  shed(): boolean {
    if (this.programCount <= KEPT_PROGRAMS) return false;
    const oldest = this.leastNeeded();
    if (this.painter.frameNumber - oldest.lastFrame < RECENT_FRAMES) return false;
    this.evict(oldest);
    return true;
  }

  isTuned(looks: Frame['looks']): boolean {
    return (
      !this.tunedFor ||
      looks.every(({ value }) => this.programsOf(value) !== this.use(value.structure).programs)
    );
  }

  private programsOf(look: LookFrame): LookPrograms {
    const quick = this.use(look.structure).programs!;
    if (!this.tunedFor || look.between) return quick;
    const variant = isPlain(look) ? 'plain' : 'wide';
    const best = this.use(variantOf(look.structure, variant, this.tunedFor)).programs;
    if (best) return best;
    // Meanwhile, any that can do as much or more.
    for (const leds of LED_KINDS.slice(LED_KINDS.indexOf(this.tunedFor))) {
      for (const other of [variant, 'wide'] as const) {
        const standIn = variantOf(look.structure, other, leds);
        if (this.entries.get(standIn.key)?.programs) return this.use(standIn).programs!;
      }
    }
    return quick;
  }

  private use(structure: Structure): Entry {
    let entry = this.entries.get(structure.key);
    if (!entry) {
      if (this.entries.size >= MAX_LOOKS) this.evict(this.leastNeeded());
      entry = { structure, readiness: 'compiling', unlinked: [], linked: [], lastUse: 0, lastFrame: 0 };
      this.entries.set(structure.key, entry);
      this.onNeeded(structure);
    }
    entry.lastUse = ++this.uses;
    entry.lastFrame = this.painter.frameNumber;
    return entry;
  }

  // A showing look is used every frame, and a frame asks for far fewer than MAX_LOOKS, so it is never the oldest.
  private leastNeeded(): Entry {
    return [...this.entries.values()].reduce((a, b) => (b.lastUse < a.lastUse ? b : a));
  }

  private evict(entry: Entry): void {
    for (const program of entry.linked) program.dispose();
    this.programCount -= entry.linked.length;
    this.entries.delete(entry.structure.key);
    if (this.toLink.includes(entry)) this.toLink.splice(this.toLink.indexOf(entry), 1);
  }
}

function programsFrom(linked: Program[]): LookPrograms {
  const passes = linked.filter((program): program is Program<Pass> => 'target' in program.draw);
  const [last, mixer] = linked.slice(passes.length);
  return { passes, last: last!, mixer };
}
