//! Gas by multi-particle collisions, star birth and supernovae. shaders/galaxy/gas.wgsl describes the
//! method and each constant. Cells are found by sorting. Speeds here are in km/s, and times in Myr.

use freefall_model::scenes::galaxy::body::{Kind, Life};
use freefall_model::scenes::galaxy::gas::Medium;
use freefall_model::scenes::galaxy::stars;
use glam::{DVec3, DVec4, FloatExt, Vec3, Vec4};

use super::{Bodies, Galaxy};
use crate::parallel;
use crate::random::{hash, random};

pub const COOLING_TIME: f32 = 20.0;
pub const MIXING_TIME: f32 = 400.0;
pub const WARM: f32 = 7.0;
pub const STIFFNESS: f32 = 20.0;
pub const JEANS_MARGIN: [f32; 2] = [0.5, 1.0];
pub const FINE_AND_COARSE: [f32; 2] = [0.3, 0.55];
pub const COARSEST_MARGIN: [f32; 2] = [0.25, 5.0];
pub const G_OF_DENSITY: f32 = 4301.0;
pub const OPAQUE: f32 = 50_000.0;
pub const FREE_FALL: f32 = 8.09;
pub const CLUMPING: f32 = 0.008;
pub const EFFICIENCY: f32 = 0.015;
pub const BLAST_SPEED: f32 = 38.0;
pub const LIGHTEST_SUPERNOVA: f32 = 8.0;

/// A body of gas, or a star that dies in this step.
#[derive(Clone, Copy)]
struct Parcel {
    address: u32,
    id: u32,
    mass: f32,
    /// In the scene's unit.
    velocity: Vec3,
    /// The other bodies' pull on it. (km/s)² / kpc.
    gravity: f32,
    life: Life,
}

impl Parcel {
    fn explodes(&self) -> bool {
        self.life.kind() == Kind::Star && self.life.star_mass >= LIGHTEST_SUPERNOVA
    }

    /// Returns whether it has just become a star.
    fn live(&mut self, density: f32, medium: &Medium) -> bool {
        let (life, luck) = (self.life, self.id ^ hash(medium.key));
        let is_born = life.kind() == Kind::Gas
            && random(luck, 4) < EFFICIENCY * medium.dt * (density + CLUMPING).sqrt() / FREE_FALL;
        self.life = if is_born {
            let star_mass = stars::draw_survivor(random(luck, 5).into(), 0.0) as f32;
            Life { star_mass, ..life.turned_into(Kind::Star, medium.now) }
        } else if life.kind() == Kind::Star {
            // A light star sheds its matter quietly, and that keeps an old disc supplied with gas.
            Life { density, ..life.turned_into(Kind::Gas, medium.now) }
        } else {
            // One step's count is noisy, and the picture wants it steady.
            Life { density: life.density.lerp(density, (medium.dt / 5.0).min(1.0)), ..life }
        };
        is_born
    }
}

fn random_vector(key: u32) -> Vec3 {
    Vec3::new(random(key, 1), random(key, 2), random(key, 3))
}

/// Of the cell that holds `place`, in a grid that is moved by `shift` cells.
fn address_of(place: Vec3, cell_size: f32, shift: Vec3) -> u32 {
    let index = (place / cell_size + shift).floor().as_ivec3().as_uvec3();
    ((index.x & 2047) | (index.y & 2047) << 11 | index.z << 22) ^ 0x8020_0400
}

fn smoothstep([low, high]: [f32; 2], x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn jeans_margin(others: f32, cell_size: f32) -> f32 {
    let usual = JEANS_MARGIN[0].lerp(JEANS_MARGIN[1], smoothstep(FINE_AND_COARSE, cell_size));
    let coarsest = COARSEST_MARGIN[0].lerp(COARSEST_MARGIN[1], smoothstep([12.0, 24.0], others));
    usual.lerp(coarsest, smoothstep([0.7, 1.0], cell_size))
}

/// What is left of a cell's `unrest`, its sum of squared speeds about the mean, after a step's cooling.
fn cool(cell: &[Parcel], unrest: f32, medium: &Medium) -> f32 {
    let others = (cell.len() - 1) as f32;
    let density = others * medium.body_density;
    let self_gravity = G_OF_DENSITY * density * medium.cell_size * medium.cell_size;
    let stirring = STIFFNESS * (100.0 * density * density).min(36.0);
    let coldest =
        3.0 * others * (WARM * WARM + stirring + jeans_margin(others, medium.cell_size) * self_gravity);
    let gravity = cell.iter().map(|parcel| parcel.gravity).fold(0.0, f32::max);
    let escaping = 1.0 - smoothstep([0.75 * OPAQUE, 1.25 * OPAQUE], gravity);
    coldest.min(unrest).lerp(unrest, (-escaping * medium.cooling * medium.dt / COOLING_TIME).exp())
}

/// Returns the cell's gain in energy by cooling and by supernovae.
fn exchange_motion(cell: &mut [Parcel], supernovae: f32, medium: &Medium) -> [f32; 2] {
    let total = cell.iter().map(|parcel| parcel.velocity.as_dvec3()).sum::<DVec3>();
    let mean = (total / cell.len() as f64).as_vec3();
    let squares: f32 = cell.iter().map(|parcel| parcel.velocity.distance_squared(mean)).sum();
    let unrest = (squares * medium.speed_unit * medium.speed_unit).clamp(1.0, f32::MAX);
    let cooled = cool(cell, unrest, medium);
    let heated = cooled + supernovae * (cell.len() - 1) as f32 * BLAST_SPEED * BLAST_SPEED;

    // All of a cell turns about the same axis. Small random turns add up as a random walk.
    let axis = (random_vector(cell[0].address ^ hash(medium.key)) - 0.499).normalize();
    let (sin, cos) = (3.0 * medium.dt / MIXING_TIME).sqrt().sin_cos();
    let mut gains = [0.0; 2];
    for parcel in cell {
        let motion = parcel.velocity - mean;
        let turned = (axis * axis.dot(motion)).lerp(motion, cos) + axis.cross(motion) * sin;
        for (gain, left) in gains.iter_mut().zip([cooled, heated]) {
            let (before, after) = (parcel.velocity, mean + turned * (left / unrest).sqrt());
            *gain += 0.5 * parcel.mass * (after - before).dot(after + before);
            parcel.velocity = after;
        }
    }
    gains
}

/// Returns the energy from cooling and from supernovae, and how many stars formed and exploded.
fn collide(cell: &mut [Parcel], medium: &Medium) -> Vec4 {
    let supernovae = cell.iter().filter(|parcel| parcel.explodes()).count() as f32;
    let [cooling, heating] =
        if cell.len() > 1 { exchange_motion(cell, supernovae, medium) } else { [0.0; 2] };
    let density = (cell.len() - 1) as f32 * medium.body_density;
    let formed = cell.iter_mut().map(|parcel| f32::from(parcel.live(density, medium))).sum();
    Vec4::new(cooling, heating, formed, supernovae)
}

impl Galaxy {
    pub(super) fn collide_gas(&mut self, medium: &Medium) {
        let mut parcels = self.parcels(medium);
        parcels.sort_unstable_by_key(|parcel| u64::from(parcel.address) << 32 | u64::from(parcel.id));
        let cells = parcels.chunk_by_mut(|one, other| one.address == other.address);
        let sums: DVec4 = parallel::map(cells, |cell| collide(cell, medium).as_dvec4()).iter().sum();
        for Parcel { id, velocity, life, .. } in parcels {
            let id = id as usize;
            self.bodies.velocities[id] = velocity.extend(self.bodies.velocities[id].w);
            self.bodies.lives[id] = life;
        }
        let ledger = &mut self.ledger;
        ledger.cooling += sums.x as f32;
        ledger.supernovae += sums.y as f32;
        ledger.stars_formed = ledger.stars_formed.wrapping_add(sums.z as u32);
        ledger.explosions = ledger.explosions.wrapping_add(sums.w as u32);
    }

    fn parcels(&self, medium: &Medium) -> Vec<Parcel> {
        let Bodies { positions, velocities, lives, .. } = &self.bodies;
        let (shift, big_g) = (random_vector(medium.key), self.run.physics().big_g);
        let takes_part = |id: &usize| match lives[*id] {
            life if life.kind() == Kind::Star => {
                f64::from(medium.now - life.since) >= stars::lifetime(life.star_mass.into())
            }
            life => life.kind() == Kind::Gas,
        };
        let parcel = |id: usize| Parcel {
            address: address_of(positions[id].truncate(), medium.cell_size, shift),
            id: id as u32,
            mass: positions[id].w,
            velocity: velocities[id].truncate(),
            gravity: big_g * velocities[id].w * medium.speed_unit * medium.speed_unit,
            life: lives[id],
        };
        self.bodies.map_pieces(|ids| ids.filter(takes_part).map(parcel).collect::<Vec<_>>()).concat()
    }
}
