/** The sounds of a shot, synthesised once and played on the audio clock, each at the time of its event. */

import type { DVec2, Impact, Source } from "./core.ts";
import { TURN, clamp } from "./maths.ts";
import type { Settings } from "./settings.ts";

/** One ringing mode: its pitch in Hz (0 for noise), level, seconds to fade by 1/e, and seconds before it starts. */
type Mode = [pitch: number, level: number, fade: number, delay?: number];

/** For each source: what rings, and the speed in m/s at which it is half as loud as it can be. */
const VOICES: Record<Source, { modes: Mode[]; halfSpeed: number }> = {
  // Leather on resin, and the ash shaft behind it.
  cue: {
    halfSpeed: 4,
    modes: [
      [0, 0.3, 0.002],
      [210, 0.35, 0.018],
      [640, 0.4, 0.011],
      [1450, 0.22, 0.006],
    ],
  },
  // Two balls touch for a fraction of a millisecond, so the click is high and over at once.
  ball: {
    halfSpeed: 1.6,
    modes: [
      [0, 0.35, 0.0012],
      [1500, 0.2, 0.004],
      [2750, 0.5, 0.0045],
      [4100, 0.3, 0.003],
    ],
  },
  cushion: {
    halfSpeed: 3,
    modes: [
      [0, 0.06, 0.006],
      [105, 0.5, 0.04],
      [190, 0.35, 0.026],
      [380, 0.18, 0.014],
    ],
  },
  // The leather at the back, the drop into the net, and a knock on the rail below.
  pocket: {
    halfSpeed: 0.5,
    modes: [
      [0, 0.1, 0.012],
      [150, 0.45, 0.04],
      [330, 0.2, 0.02],
      [95, 0.4, 0.05, 0.13],
      [0, 0.04, 0.06, 0.13],
      [1900, 0.1, 0.004, 0.33],
      [240, 0.12, 0.02, 0.33],
    ],
  },
};
/** A sound is cut off after so many of its fades, at 0.1% of its level. */
const FADES = 7;
/** The tone filter's cut-off in Hz for the softest touch, and how far the hardest hit raises it. */
const TONE = { softest: 1400, range: 11_000 };

function synthesise(context: AudioContext, modes: Mode[]): AudioBuffer {
  const { sampleRate } = context;
  const seconds = Math.max(...modes.map(([, , fade, delay = 0]) => delay + FADES * fade));
  const samples = Float32Array.from({ length: Math.ceil(seconds * sampleRate) }, (_, index) =>
    modes.reduce((sum, [pitch, level, fade, delay = 0]) => {
      const time = index / sampleRate - delay;
      const wave = pitch ? Math.sin(TURN * pitch * time) : 2 * Math.random() - 1;
      return time < 0 ? sum : sum + level * wave * Math.exp(-time / fade);
    }, 0),
  );
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/** The game's loudspeaker. */
export class Sound {
  private master: GainNode | undefined;
  private context: AudioContext | undefined;
  private readonly buffers: Partial<Record<Source, AudioBuffer>> = {};
  private scheduled: { voice: AudioBufferSourceNode; when: number }[] = [];

  /** `pan` says where a point of the table is between the left ear, -1, and the right, 1. */
  constructor(
    private readonly settings: Settings,
    private readonly pan: (at: DVec2) => number,
  ) {
    // Browsers allow sound only after a gesture.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.wake(), { capture: true });
  }

  /** Takes up a change of volume or mute, in mid-shot too. */
  adjust(): void {
    if (this.master) this.master.gain.value = this.settings.muted ? 0 : this.settings.volume ** 2;
  }

  /** Schedules a whole shot, whose cue strikes `lead` seconds from now. */
  play(impacts: Impact[], lead: number): void {
    const { context, master } = this;
    if (!context || !master) return;
    const start = context.currentTime + lead;
    this.scheduled = impacts.map(({ source, time, speed, at }) => {
      const { modes, halfSpeed } = VOICES[source];
      const strength = speed / (speed + halfSpeed);
      const buffer = (this.buffers[source] ??= synthesise(context, modes));
      // A harder hit is a shorter contact, so it is a little higher as well as brighter and louder.
      const voice = new AudioBufferSourceNode(context, { buffer, playbackRate: 0.9 + 0.25 * strength });
      voice
        .connect(new GainNode(context, { gain: strength }))
        .connect(new BiquadFilterNode(context, { frequency: TONE.softest + TONE.range * strength }))
        .connect(new StereoPannerNode(context, { pan: clamp(0.6 * this.pan(at), -1, 1) }))
        .connect(master);
      voice.start(start + time);
      return { voice, when: start + time };
    });
  }

  /** Cancels the sounds that have not begun. The others ring out. */
  stop(): void {
    const now = this.context?.currentTime ?? 0;
    for (const { voice, when } of this.scheduled.splice(0)) if (when > now) voice.stop();
  }

  private wake(): void {
    if (!this.context) {
      this.context = new AudioContext();
      this.master = new GainNode(this.context);
      // A break is a dozen clicks at once, which would otherwise clip.
      const limiter = new DynamicsCompressorNode(this.context, { threshold: -6, knee: 6, attack: 0.001 });
      this.master.connect(limiter).connect(this.context.destination);
      this.adjust();
    }
    if (this.context.state !== "running") void this.context.resume();
  }
}
