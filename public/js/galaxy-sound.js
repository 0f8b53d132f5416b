// The galaxy's soundscape: a slow chord that follows the core, and a bell for supernovae.

/** Hz. Every pitch is a simple ratio of this, so nothing can clash. */
const ROOT = 65.4;
const CHORD = [1, 1.5, 2, 3, 3.75, 4.5];
const BELLS = [6, 6.75, 8, 9, 10, 12, 13.5, 16];
/** Bells come no faster than this, however many stars explode. Seconds. */
const SHORTEST_REST = 0.7;
const REVERB_SECONDS = 5;

/** @param {AudioContext} context */
function reverb(context) {
  const buffer = context.createBuffer(2, REVERB_SECONDS * context.sampleRate, context.sampleRate);
  for (const channel of [0, 1]) {
    const fadingNoise = buffer.getChannelData(channel).map((_, at) => (2 * Math.random() - 1) * (1 - at / buffer.length) ** 3);
    buffer.copyToChannel(fadingNoise, channel);
  }
  return new ConvolverNode(context, { buffer });
}

/** @param {AudioContext} context @param {OscillatorOptions} options */
function started(context, options) {
  const oscillator = new OscillatorNode(context, options);
  oscillator.start();
  return oscillator;
}

export function soundscape() {
  // Otherwise an iPhone's silent switch mutes a sound that the user has just asked for.
  Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "playback" });
  const context = new AudioContext();
  const hall = reverb(context);
  const volume = new GainNode(context, { gain: 0 });
  const brightness = new BiquadFilterNode(context, { frequency: 200, Q: 0.4 });
  brightness.connect(hall).connect(volume).connect(context.destination);
  const voices = CHORD.map((ratio, order) => {
    const swell = new GainNode(context, { gain: 0.12 / ratio });
    const breath = started(context, { frequency: 0.031 + 0.017 * order });
    breath.connect(new GainNode(context, { gain: 0.08 / ratio })).connect(swell.gain);
    const voice = started(context, { type: "triangle", frequency: ROOT * ratio });
    voice.connect(swell).connect(brightness);
    return voice;
  });
  let heard = Infinity;
  let nextBell = 0;

  /** @param {number} count */
  function ring(count) {
    const now = context.currentTime;
    const bell = started(context, { frequency: ROOT * BELLS[Math.floor(Math.random() * BELLS.length)] });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setTargetAtTime(0.1 + 0.02 * Math.log(count), now, 0.02).setTargetAtTime(0, now + 0.1, 0.7);
    bell.connect(envelope).connect(new StereoPannerNode(context, { pan: 1.4 * Math.random() - 0.7 })).connect(hall);
    bell.stop(now + REVERB_SECONDS);
    nextBell = now + SHORTEST_REST * (1 + 2 * Math.random());
  }

  const followVisibility = () => (document.hidden ? context.suspend() : context.resume());
  // A browser may start a context suspended, or interrupt it for a call, and resume it only at a gesture.
  const occasions = ["visibilitychange", "pointerup", "keydown"];
  for (const name of occasions) document.addEventListener(name, followVisibility);
  followVisibility();
  return {
    /**
     * @param {number} coreShare The share of the mass in the core, which opens the chord up.
     * @param {number} heat Kinetic energy over that at the start, which raises its pitch.
     * @param {number} supernovae So far.
     * @param {boolean} isPaused
     */
    follow(coreShare, heat, supernovae, isPaused) {
      const now = context.currentTime;
      volume.gain.setTargetAtTime(isPaused ? 0 : 0.9, now, 0.6);
      brightness.frequency.setTargetAtTime(180 + 1800 * coreShare, now, 1);
      for (const voice of voices) voice.detune.setTargetAtTime(200 * Math.tanh(heat - 1), now, 2);
      if (supernovae > heard && now >= nextBell) ring(supernovae - heard);
      heard = supernovae;
    },
    close() {
      for (const name of occasions) document.removeEventListener(name, followVisibility);
      context.close();
    },
  };
}
