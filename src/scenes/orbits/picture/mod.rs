//! Lays a system out on the screen, in double precision.

mod backdrop;
mod bodies;
mod guides;
mod paths;
mod pen;

use freefall_model::scenes::orbits::layout::spots;
use freefall_model::scenes::orbits::sight::Sight;
use freefall_model::scenes::orbits::system::System;
use freefall_model::scenes::orbits::units::Units;
use freefall_model::scenes::orbits::watch::Watch;
use freefall_model::scenes::orbits::watch::trails::Trails;
use freefall_model::scenes::orbits::{Label, params};
use freefall_model::settings::Settings;
use glam::Vec2;

pub use self::backdrop::Backdrop;
pub use self::bodies::FLASH_TIME;
use self::pen::Pen;
use crate::render::orrery::Model;

/// All that is to be seen.
pub struct Subject<'a> {
    pub system: &'a System,
    pub units: Units,
    pub settings: &'a Settings,
    pub watch: &'a Watch,
    pub chosen: Option<u32>,
    /// The paths ahead, while a body is being dragged.
    pub forecast: Option<&'a Trails>,
    pub flashes: &'a [(u32, f32)],
    pub spin: f64,
}

pub struct Picture {
    /// The globes with what lies behind them, and what lies in front.
    pub layers: [Model; 2],
    pub labels: Vec<Label>,
}

impl Picture {
    pub fn of(subject: &Subject, sight: Sight, size: Vec2, density: f32, backdrop: &Backdrop) -> Self {
        let true_sizes = subject.settings.get(params::TRUE_SIZES);
        let spots = spots(subject.system, &sight, subject.units, true_sizes, subject.chosen);
        let mut pen = Pen::new(sight, size.as_dvec2(), density.into(), &spots);
        backdrop.draw(&mut pen);
        paths::draw(&mut pen, subject, &spots);
        guides::draw(&mut pen, subject, &spots);
        bodies::draw(&mut pen, subject, &spots);
        Self { layers: [pen.behind, pen.in_front], labels: pen.labels }
    }
}
