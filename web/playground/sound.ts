import type { World } from "carom";

/** Seconds between knocks, below which they would run together as a buzz. */
const GAP = 0.045;
/** m/s: slower hits are only things settling. */
const QUIETEST = 0.7;
/** kg·m/s: the impulse that is heard at half of full volume. */
const HALF_VOLUME = 4;

/** A knock for the hardest hit of each step: the more impulse, the louder and deeper. */
export class Sound {
  muted = false;
  #audio: AudioContext | undefined;
  #last = 0;

  constructor() {
    // Browsers give no sound until the user has done something.
    const start = () => void (this.#audio ??= new AudioContext()).resume();
    for (const type of ["pointerup", "keydown"]) addEventListener(type, start);
  }

  listenTo(world: World): void {
    const metre = world.settings.pixelsPerMeter;
    let hardest = 0;
    world.on("hit", ({ speed, impulse }) => {
      if (speed > QUIETEST * metre) hardest = Math.max(hardest, impulse / metre);
    });
    world.on("afterStep", () => {
      if (hardest > 0) this.#knock(hardest / (hardest + HALF_VOLUME));
      hardest = 0;
    });
  }

  #knock(strength: number): void {
    const audio = this.#audio;
    if (!audio || this.muted || audio.currentTime < this.#last + GAP) return;
    const now = (this.#last = audio.currentTime);
    const frequency = (900 - 740 * strength) * (0.94 + 0.12 * Math.random());
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0.35 * strength });
    const end = now + 0.04 + 0.12 * strength;
    tone.frequency.exponentialRampToValueAtTime(0.6 * frequency, end);
    volume.gain.exponentialRampToValueAtTime(1e-4, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(now);
    tone.stop(end);
  }
}
