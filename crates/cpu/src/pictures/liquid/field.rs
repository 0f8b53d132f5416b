//! From particles to a body of liquid, after field.wgsl and smoothing.wgsl.

use std::f32::consts::TAU;

use freefall_model::scenes::fluid::liquid::LiquidParticle;
use freefall_model::scenes::fluid::params::ViewMode;
use glam::{FloatExt, UVec2, Vec2, Vec2Swizzles, Vec3, Vec4, Vec4Swizzles, vec2, vec4};

use super::Subject;
use super::palette::{foam_of, scale_colour, tint};
use crate::pictures::colour::noise;
use crate::pictures::{Plane, saturate, smoothstep};

/// How far towards the light the depth is measured, as a share of the tank's width.
const SIGHT: f32 = 0.4;
/// Metres.
const SHADOW: f32 = 0.16;
/// Less cover than this is none.
const DRY: f32 = 1e-3;

pub struct Surface {
    /// Texels for each cell.
    pub scale: Vec2,
    pub cover: Plane<f32>,
    /// Colour and foam.
    pub body: Plane<Vec4>,
    /// The lean towards the air, and the metres of liquid overhead. `None` if the body is not lit.
    pub shape: Option<Plane<Vec4>>,
}

impl Surface {
    /// Unlit, and on texels coarse enough to need no smoothing.
    pub fn plain(subject: &Subject) -> Self {
        let size = (subject.look.texels * 2 / 3).max(UVec2::ONE);
        let scale = size.as_vec2() / subject.tank.size.as_vec2();
        let (mut cover, mut body) = (Plane::new(size), Plane::<Vec4>::new(size));
        for (particle, position) in subject.shown() {
            body.add(position * scale, paint_of(subject, particle) * scale.element_product());
        }
        for (cover, body) in cover.texels.iter_mut().zip(&mut body.texels) {
            (*cover, *body) = (body.w, *body / body.w.max(DRY));
        }
        Self { scale, cover, body, shape: None }
    }

    pub fn rich(subject: &Subject) -> Self {
        let (texels, scale) =
            (subject.look.texels, subject.look.texels.as_vec2() / subject.tank.size.as_vec2());
        let [paint, froth] = field(subject, scale);
        let (painted, frothed) = (paint.blurred(), froth.blurred());
        let where_wet = |texel: &(dyn Fn(Vec2) -> Vec4 + Sync)| {
            Plane::from_fn(texels, |at| if painted.nearest(at).w < DRY { Vec4::ZERO } else { texel(at) })
        };
        let cover = Plane::from_fn(texels, |at| painted.nearest(at).w / frothed.nearest(at).y.max(0.25));
        // Colour is blurred less than cover, to keep fine threads of dye.
        let body = where_wet(&|at| {
            let sharp = paint.nearest(at) + 0.5 * painted.nearest(at);
            let foam =
                (frothed.nearest(at).x + froth.nearest(at).x) / (painted.nearest(at).w + paint.nearest(at).w);
            (sharp.xyz() / sharp.w).extend(foam)
        });
        if !subject.shows(ViewMode::Liquid) {
            return Self { scale, cover, body, shape: None };
        }

        let relief = Relief::new(&paint, &froth);
        let shape = where_wet(&|at| {
            relief.lean(at).extend(frothed.nearest(at).w / painted.nearest(at).w).extend(0.0)
        });
        Self { scale, cover, body, shape: Some(shape) }
    }
}

/// A particle's colour × the cells that it covers, and those.
fn paint_of(subject: &Subject, particle: &LiquidParticle) -> Vec4 {
    let Subject { tank, look, .. } = subject;
    let cells = subject.cells.around(particle.position);
    let colour = if subject.shows(ViewMode::Speed) {
        scale_colour(particle.velocity.length() / look.full_scale)
    } else if subject.shows(ViewMode::Pressure) {
        scale_colour(cells.value().y / look.full_scale)
    } else {
        tint(particle)
    };
    // Spray is drawn larger than life, or smoothing would wipe it out.
    let level = cells.corners.iter().fold(0.0, |most, cell| cell.x.max(most));
    let swelling = if level == 0.0 { 1.0 } else { FloatExt::lerp(3.6, 1.0, smoothstep(0.1, 0.55, level)) };
    tank.particle_volume * swelling * colour.extend(1.0)
}

/// Paint and froth, as `Field` in look.wgsl.
fn field(subject: &Subject, scale: Vec2) -> [Plane<Vec4>; 2] {
    let Subject { tank, look, .. } = subject;
    let (mut painted, mut moved) = (Plane::<Vec4>::new(look.texels), Plane::<Vec2>::new(look.texels));
    for (particle, position) in subject.shown() {
        let paint = paint_of(subject, particle) * scale.element_product();
        painted.add(position * scale, paint);
        moved.add(
            position * scale,
            paint.w * vec2(foam_of(particle), particle.velocity.length() / tank.top_speed),
        );
    }

    let cap = |cover: f32| (2.5 / cover.max(DRY)).min(1.0);
    let paint = Plane::from_fn(look.texels, |at| painted.nearest(at) * cap(painted.nearest(at).w));
    let froth = Plane::from_fn(look.texels, |at| {
        let (cover, position) = (painted.nearest(at).w, at / scale);
        let floaters = subject.floaters.iter().zip(subject.outlines);
        let clearances =
            floaters.map(|(floater, outline)| floater.near(outline, position, scale.x.recip()).distance);
        let open = saturate(0.5 + clearances.fold(subject.wall_near(position).value(), f32::min) * scale.x);
        let is_lit = subject.shows(ViewMode::Liquid) && cover > 0.0;
        let depth = if is_lit {
            cover * (depth_at(subject, position, at - 0.5) + shadow_at(subject, position))
        } else {
            0.0
        };
        let motion = moved.nearest(at);
        (cap(cover) * vec4(motion.x, 0.0, motion.y, depth)).with_y(open)
    });
    [paint, froth]
}

/// Metres of liquid overhead, from samples that fan out and thin with distance.
fn depth_at(Subject { tank, look, cells, .. }: &Subject, position: Vec2, texel: Vec2) -> f32 {
    let (sight, samples) = (SIGHT * tank.size.x as f32, look.depth_samples as f32);
    let (along, mut across, mut depth) = (noise(texel), noise(texel.yx()), 0.0);
    for number in 0..look.depth_samples {
        let share = (number as f32 + along) / samples;
        let direction = look.up - look.up.perp() * (0.5 * across - 0.4);
        let level = cells.nearest(position + direction * sight * share * share).x;
        depth += saturate(1.25 * level) * 2.0 * share / samples;
        across += 0.618_034;
        across -= f32::from(across >= 1.0);
    }
    depth * sight * look.cell_metres
}

/// The metres of liquid that would be as dark as the floaters' shadow.
fn shadow_at(Subject { look, floaters, outlines, .. }: &Subject, position: Vec2) -> f32 {
    let from_up = |vector: Vec2| vec2(look.up.dot(vector), look.up.perp_dot(vector));
    let shadows = floaters.iter().zip(*outlines).map(|(floater, outline)| {
        let (half, way) = (outline.half_size, from_up(floater.centre - position));
        let width = from_up(floater.facing).abs().dot(half.yx()).min(half.max_element());
        let (beside, blur) = ((way.y - 0.15 * way.x).abs() - 0.85 * width, 0.25 * way.x.max(0.0) + 1.0);
        smoothstep(0.0, half.y, way.x) * (1.0 - smoothstep(-blur, blur, beside))
    });
    SHADOW * shadows.fold(0.0, f32::max)
}

/// How high the liquid stands out of the picture.
struct Relief {
    /// Cover, the space that no wall takes, and speed × cover.
    parts: Plane<Vec3>,
    /// Where a texel looks for its slope: a direction, and an offset along it.
    probes: [[Vec2; 2]; 12],
}

impl Relief {
    fn new(paint: &Plane<Vec4>, froth: &Plane<Vec4>) -> Self {
        let parts = Plane::from_fn(paint.size, |at| froth.nearest(at).xyz().with_x(paint.nearest(at).w));
        let bevel = (0.005 * paint.size.x as f32).max(2.0);
        let probes = std::array::from_fn(|number| {
            let direction = Vec2::from_angle((number as f32 - 5.5) * TAU / 12.0);
            [direction, direction * bevel * [1.4, 0.7][number % 2]]
        });
        Self { parts, probes }
    }

    /// A wall is not air, so the liquid meets it squarely. Fast liquid ripples as well.
    #[inline]
    fn height(&self, place: Vec2) -> f32 {
        let [cover, open, speed] = self.parts.sample(place).to_array();
        saturate(2.2 * (cover + 1.0 - open)) + 6.0 * speed / cover.max(0.5)
    }

    fn lean(&self, centre: Vec2) -> Vec2 {
        let slopes = self.probes.iter().map(|[direction, offset]| direction * self.height(centre + offset));
        slopes.sum::<Vec2>() / -4.0
    }
}
