//! The diffuse light and the dust: shaders/galaxy/view/light.wgsl and smoothing.wgsl.

use freefall_cpu::random::random;
use freefall_model::scenes::galaxy::body::Kind;
use freefall_model::scenes::galaxy::params::Colouring;
use glam::{FloatExt, UVec2, Vec3, Vec4, vec3, vec4};

use super::grid::Grid;
use super::light::{CLOUD_DENSITY, REDDENING, depth_of, immersion, luminosity, transmission};
use crate::scenes::galaxy::pictures::software::tint::{age_of, false_colour, starlight, youth};
use crate::scenes::galaxy::sky::Sky;
use crate::scenes::galaxy::view::{Look, pyramid};

const OPACITY: f32 = 5.5;
const ENOUGH_STARS: [f32; 2] = [2.5, 7.0];
const ENOUGH_GAS: [f32; 2] = [0.072, 0.6];
const REACH: f32 = 0.6;
const BLOOM: f32 = 0.06;
const NEWBORN: Vec3 = vec3(0.6, 1.1, 2.4);

pub struct Glow {
    /// Red, green and blue.
    pub diffuse: Grid,
    /// Dust, and dust × depth.
    pub gas: Grid,
}

impl Glow {
    pub fn new(sky: &Sky, look: &Look) -> Self {
        if look.diffuse == 0.0 {
            return Self { diffuse: Grid::new(UVec2::ONE), gas: Grid::new(UVec2::ONE) };
        }
        let (stars, gas) = splat(sky, look);
        let (stars, gas) = (smoothed(stars, look, ENOUGH_STARS), smoothed(gas, look, ENOUGH_GAS));
        if look.colouring != Colouring::Natural as u32 {
            return Self { diffuse: stars, gas };
        }
        Self { diffuse: Grid::from_fn(look.grid, |uv| diffuse_light(stars.sample(uv), gas.sample(uv))), gas }
    }
}

/// One of the two layers of sums.
struct Layer<'a> {
    look: &'a Look,
    sums: Grid,
    /// Of light at the reference distance, and of a count.
    weights: Vec4,
}

impl<'a> Layer<'a> {
    /// In the galaxy's midst the sums are scaled by `inside`.
    fn new(look: &'a Look, inside: Vec4) -> Self {
        let cell_area = look.size.element_product() / look.grid.element_product() as f32;
        let brightness = look.diffuse * look.flux * look.stride as f32 / cell_area;
        let light = inside.truncate().powf(immersion(look)) * brightness;
        Self { look, sums: Grid::new(look.grid), weights: light.extend(1.0.lerp(inside.w, immersion(look))) }
    }

    /// `amounts` is given the place's depth.
    fn add(&mut self, place: Vec3, amounts: impl Fn(f32) -> Vec3) {
        if let Some(seen) = self.look.sight(place, 0.0) {
            let amounts = amounts(depth_of(self.look, seen)) * self.look.nearness(seen);
            self.sums.add(seen.pixel / self.look.size, amounts.extend(1.0) * self.weights);
        }
    }
}

fn splat(sky: &Sky, look: &Look) -> (Grid, Grid) {
    let mut stars = Layer::new(look, vec4(0.075, 0.075, 0.075, 1.0));
    let mut gas = Layer::new(look, vec4(0.1, 0.1, 0.03, 0.15));
    for id in (0..look.count).step_by(look.stride as usize) {
        let (life, velocity) = (sky.lives[id as usize], sky.velocities[id as usize]);
        let age = age_of(look, life);
        match (life.kind(), false_colour(look, life, velocity)) {
            (Kind::Dark, _) => {}
            (_, Some(colour)) => stars.add(sky.place_of(id), |_| colour),
            (Kind::Gas, None) => add_wisps(&mut gas, sky, id),
            (Kind::Star, None) => {
                stars.add(sky.place_of(id), |depth| luminosity(age + 250.0) * vec3(1.0, youth(age), depth));
            }
        }
    }
    (stars.sums, gas.sums)
}

fn add_wisps(gas: &mut Layer, sky: &Sky, id: u32) {
    let (look, place, velocity) = (gas.look, sky.place_of(id), sky.velocities[id as usize].truncate());
    let thickness = sky.lives[id as usize].density / CLOUD_DENSITY;
    let (fineness, wisps) = ((0.003 * look.extent / look.spacing).min(1.0), look.wisps as f32);
    let share = |stream| 1.0.lerp(10.0 * random(id, stream).powi(9), 0.75 * fineness) / wisps;
    let dust = OPACITY * (0.3 + 0.7 * fineness) * (0.25 + 0.75 * thickness.min(2.0)) * share(9);
    let glow = (thickness + 0.15).min(2.5).powf(1.2) * share(10);
    let along = velocity * (look.spacing * 12.0 / look.fast);
    let downstream = velocity * ((0.09 * look.extent + 10.0 * look.spacing) / look.fast) * random(id, 5);
    for wisp in 0..look.wisps {
        let key = id + (wisp << 23);
        let even = vec3(random(key, 1), random(key, 2), (wisp as f32 + 0.5) / wisps) * 2.0 - 1.0;
        let scatter = even * (0.4 + 0.6 * even * even);
        let across = (look.right * scatter.x + look.down * scatter.y) * look.spacing;
        gas.add(place + along * scatter.z + 0.6 * across, |depth| vec3(dust, dust * depth, 0.0));
        gas.add(place + 0.7 * along * scatter.z + downstream + 2.5 * across, |_| vec3(0.0, 0.0, glow));
    }
}

/// Up the pyramid and down again, taking from each level the detail that `enough` bodies stand behind.
fn smoothed(sums: Grid, look: &Look, enough: [f32; 2]) -> Grid {
    let mut levels = vec![sums];
    for size in &pyramid(look.grid)[1..] {
        let finer = &levels[levels.len() - 1];
        levels.push(Grid::from_fn(*size, |uv| finer.blurred(uv, 0.9) * vec4(1.0, 1.0, 1.0, 4.0)));
    }
    let finest_reach = REACH * (4.5 / (look.size.x / look.grid.x as f32).powi(2)).min(1.0);
    let grow = |coarser: Grid, detail: Grid| {
        Grid::from_fn(detail.size(), |uv| {
            let is_finest = detail.size() == look.grid;
            let sums = if is_finest { coarser.sample(uv) } else { coarser.blurred(uv, 0.5) };
            let coarse = sums * vec4(1.0, 1.0, 1.0, 0.25);
            if coarse.w < 0.15 * enough[0] {
                return coarse;
            }
            let detail = detail.blurred(uv, if is_finest { finest_reach } else { REACH });
            let needed = (2.0 * enough[1] * detail.w / coarse.w).clamp(enough[0], enough[1]);
            let crowding = (coarse.w / needed).powi(2);
            coarse.lerp(detail, (1.0 - BLOOM) * crowding / (1.0 + crowding))
        })
    };
    levels.into_iter().rev().reduce(grow).expect("a pyramid has levels")
}

fn diffuse_light(light: Vec4, dust: Vec4) -> Vec4 {
    let [youth, depth] = [light.y, light.z].map(|sum| sum / light.x.max(1e-4));
    let older = light.x * starlight(youth * 1.4) * transmission(dust.x, depth - dust.y / dust.x.max(1e-4));
    (older + dust.z * NEWBORN / (1.0 + (0.8 + 0.02 * dust.x) * dust.x * REDDENING)).extend(0.0)
}
