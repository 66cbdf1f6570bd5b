import { CUT } from '../fades/curves.ts';
import { NEUTRAL_COMPOSITION } from '../looks/neutral.ts';
import type { LookPlan, Plan, StagePlan, Take } from './plan.ts';

/** A second failure within this time sets a look aside. */
const STRIKE_SECONDS = 600;
/** A transition is under suspicion for this long after its end, as a hang takes a while to be noticed. */
const HANG_NOTICED_SECONDS = 10;
const LOOKS_REMEMBERED = 4;

const BLACK: LookPlan = {
  effects: [],
  layers: [],
  composition: NEUTRAL_COMPOSITION,
  palette: { colors: ['black', 'black'], fade: CUT },
};

/** A look or a transition, known by its shaders as they are now. So one that is edited is a stranger again. */
export type Suspect = { path: string; shaderId: string }[];

const suspectOf = (stages: StagePlan[]): Suspect =>
  stages.map(({ path = '', shader }) => ({ path, shaderId: shader.id }));

const suspectOfLook = ({ source, effects, layers }: LookPlan) =>
  suspectOf([source ?? [], effects, ...layers.map((layer) => [layer.source, ...layer.effects])].flat());

const keyOf = (suspect: Suspect) => JSON.stringify(suspect);

const contains = (whole: Suspect, part: Suspect) =>
  part.every(({ path, shaderId }) => whole.some((own) => own.path === path && own.shaderId === shaderId));

export const nameOf = (suspect: Suspect) => suspect.map(({ path }) => path).join(' + ');

/** Those of `suspects` that keep the take's look or transition from showing. */
export function suspectsIn({ look, transition }: Take, suspects: readonly Suspect[]): Suspect[] {
  const own = [suspectOfLook(look), suspectOf(transition ? [transition] : [])];
  return suspects.filter((suspect) => own.some((whole) => contains(whole, suspect)));
}

export function describeSetAside(suspect: Suspect): string {
  return (
    `${nameOf(suspect)} keeps stopping the renderer, so it is set aside and the wall does without it. ` +
    'Edit its shader, or change its parameters and call readmit_looks.'
  );
}

/** Keeps looks that stop the renderer out of its plans. The state still holds them, so the show goes on as written. */
export class SetAside {
  suspects: readonly Suspect[] = [];
  /** When each suspect failed last. */
  private readonly strikes = new Map<string, number>();
  /** What has been drawn, the newest last. */
  private shown: LookPlan[] = [];
  private started: { take: Take; time: number } | undefined;
  private last: { asked: Plan['takes']; suspects: readonly Suspect[]; takes: Plan['takes'] } | undefined;

  /** The name of the look that the renderer draws, which may be standing in for another. */
  get showing(): string {
    const look = this.shown.at(-1);
    return look ? nameOf(suspectOfLook(look)) : '';
  }

  /** The plan for the renderer. A look that has all of a suspect's shaders gives way to the last that has not. */
  filter(plan: Plan): Plan {
    const { suspects } = this;
    if (this.last?.asked !== plan.takes || this.last.suspects !== suspects) {
      const takes = suspects.length > 0 ? plan.takes.map((take) => this.safe(take)) : plan.takes;
      this.last = { asked: plan.takes, suspects, takes: takes as Plan['takes'] };
      if (this.started) this.takeStarted(this.started.take.id, this.started.time);
    }
    return { ...plan, takes: this.last.takes };
  }

  takeStarted(id: number, time: number): void {
    const take = this.last?.takes.find((each) => each.id === id);
    if (!take) return;
    // Plans drop a take's transition once it has started, while it is still being drawn.
    const transition = this.started?.take.id === id ? this.started.take.transition : take.transition;
    this.started = { take: { ...take, transition }, time };
    const key = keyOf(suspectOfLook(take.look));
    const others = this.shown.filter((look) => keyOf(suspectOfLook(look)) !== key);
    this.shown = [...others, take.look].slice(-LOOKS_REMEMBERED);
  }

  /** The renderer has been lost, perhaps by what it was `drawing`. Gives what is set aside for it, if anything. */
  rendererLost(drawing: boolean, time: number): Suspect | undefined {
    const { started, strikes } = this;
    this.started = undefined;
    const take = started?.take ?? this.last?.takes[0];
    if (!drawing || !take) return undefined;
    const fading = started && time < started.time + take.fade.seconds + HANG_NOTICED_SECONDS;
    // A look that fails by itself does so again straight after the restart, which leaves out the transition.
    const drawn = [suspectOf(fading && take.transition ? [take.transition] : []), suspectOfLook(take.look)];
    const accused = drawn.filter((suspect) => suspect.length > 0);
    const guilty = accused.find((each) => time - (strikes.get(keyOf(each)) ?? -Infinity) < STRIKE_SECONDS);
    if (guilty) this.suspects = [...this.suspects, guilty];
    if (guilty) strikes.clear();
    else for (const suspect of accused) strikes.set(keyOf(suspect), time);
    return guilty;
  }

  readmit(): void {
    this.suspects = [];
  }

  private safe(take: Take): Take {
    const isFree = (whole: Suspect) => !this.suspects.some((suspect) => contains(whole, suspect));
    const look = [take.look, ...this.shown.toReversed()].find((each) => isFree(suspectOfLook(each)));
    const transition = take.transition && isFree(suspectOf([take.transition])) ? take.transition : undefined;
    return { ...take, look: look ?? BLACK, transition };
  }
}
