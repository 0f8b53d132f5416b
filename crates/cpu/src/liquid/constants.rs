//! The named constants of shaders/fluid/liquid. A test compares the two.

/// The level at which liquid meets air.
pub const SURFACE: f32 = 0.5;
/// Wall stress over density × speed².
pub const SKIN_FRICTION: f32 = 0.004;
/// Drops smaller than a cell rise or sink at the speed that buoyancy gives them in this many steps.
pub const SEPARATION_TIME: f32 = 12.0;
/// The most that a particle creeps towards its own kind in a step.
pub const SORTING_SPEED: f32 = 0.15;
pub const FOAM_KEPT: f32 = 0.988;
/// A stride this long cannot cross the thinnest wall.
pub const SAFE_STRIDE: f32 = 0.5;
/// How far particles keep from walls.
pub const SKIN: f32 = 0.02;
/// The pockets' sums are in fixed point, with this unit.
pub const POCKET_ONE: f32 = 512.0;
/// A measurement is used for about this many steps.
pub const FORESIGHT: f32 = 24.0;

/// A face that a floater covers by more than this is closed.
pub const CLOSING: f32 = 0.98;
pub const SPIN_KEPT: f32 = 0.997;
/// The share of its distance to the hand that a held floater closes in a step.
pub const FOLLOWING: f32 = 0.3;
/// The points of each floater that look for contacts.
pub const FEELERS: u32 = 128;
/// Floaters keep this far from everything.
pub const GAP: f32 = 0.5;
pub const FRICTION: f32 = 0.4;
/// Of the contacts' solve.
pub const ROUNDS: u32 = 8;
/// A floater's top speed over the liquid's.
pub const FASTEST: f32 = 0.3;
