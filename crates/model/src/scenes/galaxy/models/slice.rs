//! A run of a preset's starting bodies, made from its blueprint alone, so that workers can share the seeding.

use std::ops::Range;

use glam::Vec4;

use super::population::Population;
use crate::scenes::galaxy::body::{Body, Life};

/// About a tenth of a second's work.
pub const LENGTH: u32 = 1 << 17;

pub fn ids(slice: u32, count: u32) -> Range<u32> {
    slice * LENGTH..count.min((slice + 1) * LENGTH)
}

/// The words of [`pack`], for slice number `slice`.
pub fn of(population: &Population, slice: u32) -> Vec<u32> {
    pack(ids(slice, population.count()).map(|id| population.body(id)))
}

/// The Web Worker's entry point.
pub fn build(blueprint: &[u8], slice: u32) -> Vec<u32> {
    of(&Population::new(postcard::from_bytes(blueprint).expect("this build encoded it")), slice)
}

/// Stands for a body's last field until there is one, and lets the tree be as rough as it can.
const UNKNOWN_FIELD: f32 = 1e30;

/// All the positions, then the velocities and then the lives, as shaders/galaxy/physics.wgsl has them.
pub fn pack(bodies: impl ExactSizeIterator<Item = Body>) -> Vec<u32> {
    let count = bodies.len();
    let mut words = vec![0; 12 * count];
    let rows = words.as_chunks_mut::<4>().0;
    for (index, body) in bodies.enumerate() {
        rows[index] = bytemuck::cast::<Vec4, _>(body.position.extend(body.mass).as_vec4());
        rows[count + index] = bytemuck::cast::<Vec4, _>(body.velocity.as_vec3().extend(UNKNOWN_FIELD));
        rows[2 * count + index] = bytemuck::cast::<Life, _>(body.life);
    }
    words
}
