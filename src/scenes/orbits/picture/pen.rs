//! Lines, marks and labels. Lines are cut to the screen in doubles, since their ends may lie a million screens away.

use freefall_model::scenes::orbits::Label;
use freefall_model::scenes::orbits::layout::{Look, Spot};
use freefall_model::scenes::orbits::sight::Sight;
use glam::{DVec2, DVec3, Vec4};

use crate::render::orrery::{Band, Globe, Model, RETICLE};

const MOST_LABELS: usize = 20;
/// About the size of a label's letter. Pixels.
const LETTER: DVec2 = DVec2::new(6.8, 15.0);

/// A line's width in pixels, and its colour.
#[derive(Clone, Copy)]
pub struct Stroke(pub f64, pub Vec4);

pub struct Pen {
    pub sight: Sight,
    size: DVec2,
    /// The narrowest band that the canvas can show evenly. Pixels.
    finest: f64,
    /// The pixel, radius and depth of each globe that is large enough for a line to be seen crossing it.
    discs: Vec<(DVec2, f64, f64)>,
    /// The pixel and radius of each star or large globe, on which no name could be read.
    glare: Vec<(DVec2, f64)>,
    pub behind: Model,
    pub in_front: Model,
    pub labels: Vec<Label>,
}

impl Pen {
    /// `density` is the canvas's pixels in a CSS pixel.
    pub fn new(sight: Sight, size: DVec2, density: f64, spots: &[Spot]) -> Self {
        let is_large = |spot: &&Spot| !spot.is_enlarged && spot.radius > 8.0;
        let discs = spots.iter().filter(is_large).map(|spot| (spot.pixel, spot.radius, spot.depth)).collect();
        Self {
            sight,
            size,
            finest: 1.7 / density,
            discs,
            glare: spots
                .iter()
                .filter(|spot| is_large(spot) || matches!(spot.look, Look::Star(_)))
                .map(|spot| (spot.pixel, spot.radius))
                .collect(),
            behind: Model::default(),
            in_front: Model::default(),
            labels: Vec::new(),
        }
    }

    /// A finer one is drawn wider and fainter.
    fn band(&self, from: DVec2, to: DVec2, Stroke(width, colour): Stroke) -> Band {
        let drawn = width.max(self.finest);
        let side = (to - from).normalize_or_zero().perp() * drawn * 0.8;
        let corners = [from - side, from + side, to - side, to + side].map(|corner| corner.as_vec2());
        Band { corners, colour: colour.with_w(colour.w * (width / drawn) as f32) }
    }

    pub fn is_on_screen(&self, pixel: DVec2, margin: f64) -> bool {
        pixel.cmpgt(DVec2::splat(-margin)).all() && pixel.cmplt(self.size + margin).all()
    }

    fn clipped(&self, from: DVec2, to: DVec2) -> Option<[DVec2; 2]> {
        if self.is_on_screen(from, 50.0) && self.is_on_screen(to, 50.0) {
            return Some([from, to]);
        }
        let [low, high] = [DVec2::splat(-9.0), self.size + 9.0].map(|edge| (edge - from) / (to - from));
        let (enters, leaves) = (low.min(high).max_element().max(0.0), low.max(high).min_element().min(1.0));
        (enters < leaves).then(|| [enters, leaves].map(|share| from.lerp(to, share)))
    }

    /// Between two pixels, over everything else.
    pub fn mark(&mut self, from: DVec2, to: DVec2, stroke: Stroke) {
        let band = self.clipped(from, to).map(|[from, to]| self.band(from, to, stroke));
        self.in_front.bands.extend(band);
    }

    pub fn dot(&mut self, pixel: DVec2, stroke: Stroke) {
        if self.is_on_screen(pixel, 0.0) {
            let half = DVec2::X * stroke.0.max(self.finest) / 2.0;
            self.behind.bands.push(self.band(pixel - half, pixel + half, stroke));
        }
    }

    pub fn ring(&mut self, pixel: DVec2, radius: f64, opacity: f32) {
        let ring = Globe {
            pixel: pixel.as_vec2(),
            radius: radius as f32,
            look: RETICLE,
            opacity,
            ..Globe::default()
        };
        self.in_front.add_globe((0.0, ring));
    }

    /// Through places in the frame. `stroke` is given the share of the way to the last of them.
    pub fn line(&mut self, places: &mut dyn ExactSizeIterator<Item = DVec3>, stroke: &dyn Fn(f32) -> Stroke) {
        let (lens, count) = (self.sight.lens, places.len());
        let (to_eye, nearest) = (lens.axes.transpose(), 0.03 * lens.distance);
        let mut seen = places.map(|place| to_eye * (place - lens.target) + DVec3::Z * lens.distance);
        let Some(mut from) = seen.next() else { return };
        for (to, number) in seen.zip(2..).filter(|_| count > 1) {
            if from.z.max(to.z) > nearest {
                let cut = |end: DVec3| {
                    if end.z < nearest { from.lerp(to, (nearest - from.z) / (to.z - from.z)) } else { end }
                };
                let [start, end] =
                    [from, to].map(cut).map(|end| lens.centre + end.truncate() * (lens.focal / end.z));
                // Stretches too short to see are joined.
                if start.distance(end) < 2.0 * self.finest && number < count {
                    continue;
                }
                let crosses = |(pixel, radius, depth): &(DVec2, f64, f64)| {
                    to.z < *depth && pixel.distance(end) < 2.5 * radius
                };
                let piece = self
                    .clipped(start, end)
                    .map(|[start, end]| self.band(start, end, stroke(number as f32 / count as f32)));
                (if self.discs.iter().any(crosses) { &mut self.in_front } else { &mut self.behind })
                    .bands
                    .extend(piece);
            }
            from = to;
        }
    }

    /// At the first of the four corners around `pixel` that is free, and if it can be, clear of other globes.
    pub fn name(&mut self, text: &str, pixel: DVec2, gap: f64, is_chosen: bool) {
        let (size, drop) = (extent(text), gap + 2.0);
        let corners = [[gap, drop], [-gap - size.x, drop], [gap, -drop], [-gap - size.x, -drop]]
            .map(|corner| pixel + DVec2::from(corner));
        let covers = |at: DVec2, (centre, radius): &(DVec2, f64)| {
            let beyond = ((at + DVec2::X * size.x / 2.0 - *centre).abs() - size / 2.0).max(DVec2::ZERO);
            *centre != pixel && beyond.length() < *radius
        };
        let clear: Vec<_> =
            corners.into_iter().filter(|at| !self.glare.iter().any(|globe| covers(*at, globe))).collect();
        for at in clear.into_iter().chain(corners) {
            if self.label(text, at, is_chosen) {
                break;
            }
        }
    }

    /// Returns false if it would lie on an earlier one, or off the screen.
    pub fn label(&mut self, text: &str, at: DVec2, is_chosen: bool) -> bool {
        let is_clear = |other: &Label| {
            let start = other.at.as_dvec2();
            !(at.cmplt(start + extent(&other.text)).all() && start.cmplt(at + extent(text)).all())
        };
        let fits = self.labels.len() < MOST_LABELS
            && [at, at + extent(text)].iter().all(|corner| self.is_on_screen(*corner, 0.0))
            && self.labels.iter().all(is_clear);
        self.labels.extend(fits.then(|| Label { text: text.into(), at: at.as_vec2(), is_chosen }));
        fits
    }
}

fn extent(text: &str) -> DVec2 {
    LETTER * DVec2::new(text.chars().count() as f64, 1.0)
}
