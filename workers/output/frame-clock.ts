/** Deadlines at `start + n / fps`, so that lateness never adds up. */
export class FrameClock {
  private frame = 0;

  constructor(
    private start: number,
    private fps: number,
  ) {}

  get deadline(): number {
    return this.start + this.frame / this.fps;
  }

  get period(): number {
    return 1 / this.fps;
  }

  /** Moves to the next deadline that is still ahead: those lost in a stall are not made up for. */
  advance(now: number): void {
    this.frame = Math.max(this.frame + 1, Math.floor((now - this.start) * this.fps) + 1);
  }

  /** The coming deadline stands, since a frame is being rendered for it. */
  setRate(fps: number): void {
    if (fps === this.fps) return;
    this.start = this.deadline;
    this.frame = 0;
    this.fps = fps;
  }
}
