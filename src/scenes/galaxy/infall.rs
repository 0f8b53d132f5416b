//! Gas from outside. shaders/galaxy/infall.wgsl describes the method.

use freefall_model::scenes::galaxy::gas::Delivery;
use freefall_model::scenes::galaxy::halo::Halo;
use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec4;

use super::bodies::Bodies;
use crate::gpu::{Buffer, Gpu, Kernel, Uniform};
use crate::shaders::galaxy::infall;

pub struct Infall {
    pub delivery: Uniform<Delivery>,
    pub find_axis: Kernel,
    pub place: Kernel,
    pub launch: Kernel,
    _axis: Buffer<Vec4>,
}

impl Infall {
    pub fn new(
        gpu: &Gpu,
        physics: &Uniform<Physics>,
        bodies: &Bodies,
        haloes: &Buffer<Halo>,
        ledger: &Buffer<Ledger>,
    ) -> Self {
        let delivery = Uniform::new(gpu, "delivery", Delivery::default());
        let axis = Buffer::new(gpu, "disc axis", 1);
        let Bodies { positions, velocities, fields, lives } = bodies;
        let infall = infall::Bindings {
            physics,
            delivery: &delivery,
            positions,
            velocities,
            lives,
            fields,
            haloes,
            ledger,
            axis: &axis,
        };
        Self {
            find_axis: infall.find_axis(gpu),
            place: infall.place(gpu),
            launch: infall.launch(gpu),
            delivery,
            _axis: axis,
        }
    }
}
