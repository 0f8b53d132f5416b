//! The score: which notes start on each sixteenth of a run, and when that is on the audio clock.
//! The page gives them their sound.

use super::TICKS_PER_BEAT;

pub const TICKS_PER_SIXTEENTH: u32 = TICKS_PER_BEAT / 4;
const BAR: usize = 16;
/// Semitones of the natural minor scale.
const SCALE: [u8; 7] = [0, 2, 3, 5, 7, 8, 10];

/// Notes are handed out this long before they are due. Seconds, as are the next two.
const LOOKAHEAD: f64 = 0.12;
/// Less drift than this is only the coarseness of the audio clock.
const MOST_DRIFT: f64 = 0.04;
/// A note that is later than this is left out.
const MOST_LATE: f64 = 0.1;

/// Four bars that repeat. Degrees count from 0, the tonic.
pub struct Tune {
    /// A MIDI note.
    pub tonic: u8,
    /// The degree of each bar's root.
    pub chords: [u8; 4],
    /// An `x` on each sixteenth of a bar that the bass plays.
    pub bass: &'static str,
    /// For each sixteenth a degree, `-` to hold it or `.` to rest. Spaces are for the eye.
    pub melody: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    Kick,
    Snare,
    Hat,
    Bass,
    Chord,
    Arpeggio,
    Lead,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub voice: Voice,
    /// A MIDI note.
    pub pitch: u8,
    pub sixteenths: u8,
}

impl Tune {
    /// The arrangement builds: chords and kick, then all the drums, then the melody, which leaves
    /// every third round to the arpeggio.
    pub fn notes(&self, sixteenth: u32) -> Vec<Note> {
        let (bar, step) = (sixteenth as usize / BAR, sixteenth as usize % BAR);
        let root = self.chords[bar % 4];
        let mut notes = Vec::new();
        let mut play = |when: bool, voice, degree: u8, sixteenths| {
            let pitch = self.tonic + 12 * (degree / 7) + SCALE[usize::from(degree % 7)];
            notes.extend(when.then_some(Note { voice, pitch, sixteenths }));
        };
        play(step % 4 == 0, Voice::Kick, 0, 1);
        play(bar >= 1 && step % 4 == 2, Voice::Hat, 0, 1);
        play(bar >= 2 && (step % 8 == 4 || (bar % 4 == 3 && step >= 14)), Voice::Snare, 0, 1);
        play(self.bass.as_bytes()[step] == b'x', Voice::Bass, root, 1);
        for third in [0, 2, 4] {
            play(step == 0, Voice::Chord, 7 + root + third, BAR as u8);
        }
        let has_melody = bar >= 2 && bar / 4 % 3 != 2;
        play(!has_melody || step % 2 == 1, Voice::Arpeggio, 14 + root + [0, 4, 2, 7, 4, 2][step % 6], 1);

        let mut melody = self.melody.bytes().filter(|mark| *mark != b' ').skip(bar % 4 * BAR + step);
        if let Some(digit) = melody.next().filter(u8::is_ascii_digit) {
            let held = melody.take_while(|mark| *mark == b'-').count() as u8;
            play(has_melody, Voice::Lead, 14 + digit - b'0', 1 + held);
        }
        notes
    }
}

/// Keeps the music of one unbroken stretch of play on the game's clock.
#[derive(Default)]
pub struct Conductor {
    /// The audio time of tick 0, and the next sixteenth to play.
    place: Option<(f64, u32)>,
}

impl Conductor {
    /// The next sixteenth and the audio time to start it at, if that is soon. The game is at `tick`
    /// and takes `rate` a second. What starts at the audio time `now` is heard `latency` later.
    pub fn next(&mut self, tick: u32, rate: f64, now: f64, latency: f64) -> Option<(u32, f64)> {
        let measured = now - latency - f64::from(tick) / rate;
        let (origin, next) = self.place.get_or_insert((measured, tick / TICKS_PER_SIXTEENTH));
        if (measured - *origin).abs() > MOST_DRIFT {
            *origin = measured;
        }
        let time_of = |sixteenth: u32| *origin + f64::from(sixteenth * TICKS_PER_SIXTEENTH) / rate;
        while time_of(*next) < now - MOST_LATE {
            *next += 1;
        }
        let (sixteenth, time) = (*next, time_of(*next));
        (time < now + LOOKAHEAD).then(|| {
            *next += 1;
            (sixteenth, time.max(now))
        })
    }
}
