//! What the readouts and the dam break's chart show.

use serde::{Deserialize, Serialize};

use super::{Floater, Scale};
use crate::scenes::fluid::substance::DENSITIES;

/// What kernels find, in cells and steps.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Measurement {
    pub particles: u32,
    pub volume: f64,
    pub kinetic_energy: f64,
    pub potential_energy: f64,
    pub reach: f32,
    /// The count and the mass of the columns that no floater is in, and the mass of all.
    pub columns: [f32; 3],
    #[serde(skip)]
    pub floaters: Vec<Floater>,
    /// Zero for the steps that are still to come.
    pub fronts: Vec<f32>,
}

/// The liquid is a slice, so its volume and energies are for each metre of thickness.
#[derive(Default)]
pub struct Figures {
    pub particles: u32,
    /// The space that the liquid takes up. m².
    pub volume: f64,
    /// That over the volume of the particles at rest.
    pub volume_kept: f64,
    /// J/m.
    pub kinetic_energy: f64,
    /// From the tank's lowest corner. J/m.
    pub potential_energy: f64,
    /// The greatest height that any particle has, or is about to have. Metres.
    pub reach: f32,
    /// What it would take to fill every column as full as those that no float is in, if there are any. kg/m.
    pub displaced: Option<f64>,
    /// How far along the floor the liquid reached after 0, 1, 2, … steps. Metres.
    pub fronts: Vec<f32>,
}

impl Figures {
    pub(super) fn new(measured: &Measurement, scale: &Scale) -> Self {
        let area = f64::from(scale.cell).powi(2);
        let energy = f64::from(DENSITIES.x) * area * f64::from(scale.speed()).powi(2);
        let at_rest = f64::from(measured.particles) * f64::from(scale.particle_volume);
        let known = measured.fronts.iter().take_while(|front| **front > 0.0);
        let [clear, clear_mass, mass] = measured.columns.map(f64::from);
        let displaced =
            f64::from(DENSITIES.x) * area * (clear_mass / clear * f64::from(scale.columns) - mass);
        Self {
            displaced: (clear > 0.0).then_some(displaced),
            particles: measured.particles,
            volume: measured.volume * area,
            volume_kept: if measured.particles > 0 { measured.volume / at_rest } else { 1.0 },
            kinetic_energy: measured.kinetic_energy * energy,
            potential_energy: measured.potential_energy * energy,
            reach: measured.reach * scale.cell,
            fronts: known.map(|front| front * scale.cell).collect(),
        }
    }
}
