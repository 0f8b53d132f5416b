//! What the page asks of a running galaxy, and what it sees of one.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use super::body::Life;
use super::files::Snapshot;
use super::ledger::Ledger;
use super::models::Framing;
use super::planets::System;
use super::units::Units;
use crate::camera::Lens;

pub enum Command {
    /// A body or, given none, the whole galaxy.
    Follow(Option<u32>),
    /// One of the followed star's planets or, given none, the star.
    FlyTo(Option<usize>),
    /// The scene lets go of the reply once it has filled it, or has failed to.
    TakeSnapshot(Reply),
    /// The same for the bodies with these ids, and without their fields.
    TakeSample(Vec<Range<u32>>, Reply),
}

pub type Reply = Rc<Cell<Option<Snapshot>>>;

pub struct Status<'a> {
    pub units: Units,
    pub time: f64,
    pub lens: Lens,
    pub framing: &'a Framing,
    /// Whether the view is among a star's planets.
    pub is_inside: bool,
    pub followed: Option<Followed<'a>>,
    pub ledger: Option<&'a Ledger>,
    /// Ledgers with their times, from the start of the run.
    pub history: &'a [(f64, Ledger)],
    /// Of each body that gas turns into. Solar masses.
    pub star_mass: f64,
}

pub struct Followed<'a> {
    pub id: u32,
    pub life: Life,
    pub speed: f64,
    /// If it is or has just been a star.
    pub system: Option<&'a System>,
    /// The planet in the middle of the view.
    pub focus: Option<usize>,
    pub has_just_died: bool,
    /// How fast its planets are shown.
    pub years_per_second: f64,
}
