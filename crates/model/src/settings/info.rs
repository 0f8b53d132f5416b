//! What is known of a scene without its code.

use super::{Key, Param, Preset, Settings, common};
use crate::fitness::Fitness;

/// How a scene's size is fitted to a device.
pub struct Count {
    /// The parameter that holds the count. The readout has the same name.
    pub key: Key<u32>,
    /// The count to start from when a link names none.
    pub first_guess: fn(&Settings, &Fitness) -> u32,
    /// The largest count that the device can safely be asked to step.
    pub most: fn(&Settings, &Fitness) -> u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pacing {
    /// It is slowed to suit the device, and gets input at once.
    Adaptive,
    /// It keeps time even when its picture cannot, and gets each input on the step of its timestamp.
    RealTime,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Computation {
    /// On the GPU or the CPU, by choice.
    Engines,
    /// In doubles on the host's own thread. It is drawn as the CPU engine is.
    Exact,
    /// By a game's rules. A GPU at most draws its triangles.
    Game,
}

pub struct SceneInfo {
    pub key: &'static str,
    pub title: &'static str,
    /// What is on screen and what to try, in one line.
    pub summary: &'static str,
    pub params: &'static [Param],
    /// The first is the default.
    pub presets: &'static [Preset],
    pub count: Option<Count>,
    pub computation: Computation,
    /// At speed 1.
    pub steps_per_second: f64,
    pub pacing: Pacing,
    /// Whether it does without the page's panel, and the bar and keys of its clock.
    pub has_own_controls: bool,
    /// Whether it can start from the user's own file, in place of a preset.
    pub runs_files: bool,
}

impl SceneInfo {
    pub fn has_engines(&self) -> bool {
        self.computation == Computation::Engines
    }

    pub fn all_params(&self) -> impl Iterator<Item = &'static Param> + use<> {
        self.params.iter().chain(common::ALL)
    }

    pub fn param(&self, key: &str) -> Option<&'static Param> {
        self.all_params().find(|param| param.key == key)
    }
}
