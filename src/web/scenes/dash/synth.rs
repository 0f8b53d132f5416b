//! Oscillators and noise, through Web Audio. Times are seconds on the audio clock.

use rand::{RngExt, SeedableRng};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioContext, AudioNode, AudioScheduledSourceNode, BiquadFilterType, GainNode,
    OscillatorType,
};

pub type Played<T = ()> = Result<T, JsValue>;

const VOLUME: f32 = 0.6;
/// Long enough not to click.
const ATTACK: f64 = 0.004;
/// An exponential fade never reaches zero.
const SILENT: f32 = 0.002;

#[derive(Clone, Copy)]
pub enum Timbre {
    Sine,
    Triangle,
    /// With its top taken off, as the next has too.
    Square,
    Saw,
    /// Noise: the middle of it, and then the top.
    Rush,
    Hiss,
}

pub struct Tone {
    pub timbre: Timbre,
    /// MIDI notes, at the start and at the end.
    pub pitch: [u8; 2],
    pub loudness: f32,
    pub seconds: f64,
}

/// Sounds that are silenced together.
pub struct Bus {
    plain: GainNode,
    low: AudioNode,
    middle: AudioNode,
    high: AudioNode,
}

pub struct Synth {
    pub context: AudioContext,
    output: AudioNode,
    noise: AudioBuffer,
}

impl Synth {
    pub fn new() -> Played<Self> {
        let context = AudioContext::new()?;
        let limiter = context.create_dynamics_compressor()?;
        limiter.threshold().set_value(-12.0);
        limiter.connect_with_audio_node(&context.destination())?;
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let samples: Vec<_> =
            (0..context.sample_rate() as u32).map(|_| 2.0 * random.random::<f32>() - 1.0).collect();
        let noise = context.create_buffer(1, samples.len() as u32, context.sample_rate())?;
        noise.copy_to_channel(&samples, 0)?;
        Ok(Self { context, output: limiter.into(), noise })
    }

    /// How long a sound takes to reach the ear, where the browser knows.
    pub fn latency(&self) -> f64 {
        let latency = js_sys::Reflect::get(&self.context, &"outputLatency".into());
        latency.ok().and_then(|seconds| seconds.as_f64()).unwrap_or(0.0)
    }

    pub fn bus(&self) -> Played<Bus> {
        let plain = self.context.create_gain()?;
        plain.gain().set_value(VOLUME);
        plain.connect_with_audio_node(&self.output)?;
        let filter = |kind, hertz| -> Played<AudioNode> {
            let filter = self.context.create_biquad_filter()?;
            filter.set_type(kind);
            filter.frequency().set_value(hertz);
            filter.connect_with_audio_node(&plain)?;
            Ok(filter.into())
        };
        Ok(Bus {
            low: filter(BiquadFilterType::Lowpass, 1900.0)?,
            middle: filter(BiquadFilterType::Bandpass, 1700.0)?,
            high: filter(BiquadFilterType::Highpass, 7000.0)?,
            plain,
        })
    }

    /// Fades out all that the bus is playing, or has yet to play.
    pub fn silence(&self, bus: Bus) -> Played {
        bus.plain.gain().set_target_at_time(0.0, self.context.current_time(), 0.015).map(drop)
    }

    pub fn play(&self, bus: &Bus, tone: Tone, at: f64) -> Played {
        let end = at + ATTACK + tone.seconds;
        let oscillator = |wave| -> Played<AudioScheduledSourceNode> {
            let oscillator = self.context.create_oscillator()?;
            let [from, to] = tone.pitch.map(|note| 440.0 * ((f32::from(note) - 69.0) / 12.0).exp2());
            oscillator.set_type(wave);
            oscillator.frequency().set_value(from);
            if from != to {
                let glide_end = at + tone.seconds / 2.0;
                oscillator
                    .frequency()
                    .set_value_at_time(from, at)?
                    .exponential_ramp_to_value_at_time(to, glide_end)?;
            }
            Ok(oscillator.into())
        };
        let noise = || -> Played<AudioScheduledSourceNode> {
            let source = self.context.create_buffer_source()?;
            source.set_buffer(Some(&self.noise));
            Ok(source.into())
        };
        let (source, input) = match tone.timbre {
            Timbre::Sine => (oscillator(OscillatorType::Sine)?, bus.plain.as_ref()),
            Timbre::Triangle => (oscillator(OscillatorType::Triangle)?, bus.plain.as_ref()),
            Timbre::Square => (oscillator(OscillatorType::Square)?, &bus.low),
            Timbre::Saw => (oscillator(OscillatorType::Sawtooth)?, &bus.low),
            Timbre::Rush => (noise()?, &bus.middle),
            Timbre::Hiss => (noise()?, &bus.high),
        };
        let envelope = self.context.create_gain()?;
        let gain = envelope.gain();
        gain.set_value(0.0);
        gain.set_value_at_time(0.0, at)?.linear_ramp_to_value_at_time(tone.loudness, at + ATTACK)?;
        gain.exponential_ramp_to_value_at_time(SILENT, end)?;
        source.connect_with_audio_node(&envelope)?.connect_with_audio_node(input)?;
        source.start_with_when(at)?;
        source.stop_with_when(end)
    }
}

impl Drop for Synth {
    fn drop(&mut self) {
        _ = self.context.close();
    }
}
