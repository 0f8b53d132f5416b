//! The music and the effects, following the game.

use std::cell::OnceCell;
use std::rc::Rc;

use freefall_model::scenes::dash::game::{Event, Game};
use freefall_model::scenes::dash::level::Kind;
use freefall_model::scenes::dash::music::{Conductor, Note, TICKS_PER_SIXTEENTH, Tune, Voice};
use freefall_model::scenes::dash::theme::THEMES;
use web_sys::AudioContextState;

use super::synth::{Bus, Played, Synth, Timbre, Tone};
use crate::web::dom::{navigator_property, on_window};

/// An iPhone's silent switch mutes Web Audio, unless the page says that it is playback.
pub fn override_silent_switch(overrides: bool) {
    let kind = if overrides { "playback" } else { "auto" };
    // This fails where there is no audio session, and so no switch to override.
    _ = js_sys::Reflect::set(&navigator_property("audioSession"), &"type".into(), &kind.into());
}

pub struct Sound {
    /// Made at the first gesture, and `None` where there is no Web Audio.
    synth: Rc<OnceCell<Option<Synth>>>,
    effects: Option<Bus>,
    music: Option<(Bus, Conductor)>,
}

impl Sound {
    pub fn new() -> Self {
        let synth = Rc::new(OnceCell::new());
        // Browsers allow sound only after a gesture, and a finger makes one when it lifts.
        for name in ["mousedown", "pointerup", "touchend", "keydown"] {
            let synth = synth.clone();
            on_window(name, move |_| {
                if let Some(synth) = synth.get_or_init(|| Synth::new().ok()) {
                    _ = synth.context.resume();
                }
            });
        }
        Self { synth, effects: None, music: None }
    }

    /// `rate` is the game's ticks a second, or 0 for silence.
    pub fn follow(&mut self, game: &Game, events: &[Event], rate: f64) {
        if let Some(synth) = self.synth.clone().get().and_then(Option::as_ref) {
            // A note that fails is not worth stopping the game for.
            _ = self.perform(synth, game, events, rate);
        }
    }

    fn perform(&mut self, synth: &Synth, game: &Game, events: &[Event], rate: f64) -> Played {
        let is_audible = rate > 0.0 && synth.context.state() == AudioContextState::Running;
        let is_interrupted = !is_audible || !game.is_running() || events.contains(&Event::Started);
        if let Some((bus, _)) = self.music.take_if(|_| is_interrupted) {
            synth.silence(bus)?;
        }
        if !is_audible {
            return Ok(());
        }
        let (tune, now) = (&THEMES[game.course.level.theme()].tune, synth.context.current_time());
        let effects = match &mut self.effects {
            Some(effects) => effects,
            none => none.insert(synth.bus()?),
        };
        for (delay, tone) in events.iter().flat_map(|event| effect(*event, tune)) {
            synth.play(effects, tone, now + delay)?;
        }
        if game.is_running() {
            let (bus, conductor) = match &mut self.music {
                Some(music) => music,
                none => none.insert((synth.bus()?, Conductor::default())),
            };
            while let Some((sixteenth, at)) = conductor.next(game.body.now.tick, rate, now, synth.latency()) {
                for note in tune.notes(sixteenth) {
                    synth.play(bus, instrument(note, f64::from(TICKS_PER_SIXTEENTH) / rate), at)?;
                }
            }
        }
        Ok(())
    }
}

/// `sixteenth` is the length of one, in seconds.
fn instrument(note: Note, sixteenth: f64) -> Tone {
    let (steady, written) = ([note.pitch; 2], f64::from(note.sixteenths) * sixteenth);
    let (timbre, pitch, loudness, seconds) = match note.voice {
        Voice::Kick => (Timbre::Sine, [52, 28], 0.8, 0.22),
        Voice::Snare => (Timbre::Rush, steady, 0.55, 0.18),
        Voice::Hat => (Timbre::Hiss, steady, 0.14, 0.07),
        Voice::Bass => (Timbre::Saw, steady, 0.26, 2.2 * written),
        Voice::Chord => (Timbre::Saw, steady, 0.045, 1.3 * written),
        Voice::Arpeggio => (Timbre::Triangle, steady, 0.1, 1.8 * written),
        Voice::Lead => (Timbre::Square, steady, 0.13, 2.0 * written + 0.15),
    };
    Tone { timbre, pitch, loudness, seconds }
}

/// Tones in the tune's key, each with its delay in seconds.
fn effect(event: Event, tune: &Tune) -> Vec<(f64, Tone)> {
    let tone = |timbre, semitones: [u8; 2], loudness, seconds| Tone {
        timbre,
        pitch: semitones.map(|above| tune.tonic + above),
        loudness,
        seconds,
    };
    let at_once = |tone| vec![(0.0, tone)];
    let chime = |semitones: &[u8], gap: f64, seconds| {
        let bell = |(index, note): (u8, &u8)| {
            (f64::from(index) * gap, tone(Timbre::Triangle, [*note; 2], 0.25, seconds))
        };
        (0..).zip(semitones).map(bell).collect()
    };
    match event {
        Event::Jumped => at_once(tone(Timbre::Sine, [19, 24], 0.12, 0.09)),
        Event::Touched(object) if object.kind == Kind::Orb => chime(&[36, 43], 0.05, 0.3),
        Event::Touched(object) if object.kind.is_portal() => at_once(tone(Timbre::Saw, [0, 31], 0.2, 0.5)),
        Event::Touched(_) => at_once(tone(Timbre::Triangle, [12, 36], 0.3, 0.3)),
        Event::Checkpoint => chime(&[31, 36], 0.07, 0.15),
        Event::Crashed => {
            vec![(0.0, tone(Timbre::Rush, [0; 2], 0.9, 0.5)), (0.0, tone(Timbre::Square, [12, 0], 0.3, 0.4))]
        }
        // The tunes are in a minor key, and the finish turns to the major.
        Event::Finished => chime(&[12, 19, 24, 28, 31, 36, 40, 43, 48], 0.085, 1.8),
        Event::Opened | Event::Started | Event::RecordChanged => Vec::new(),
    }
}
