//! Where bodies have been and will go: trails, ellipses, swept areas and the forecast.

use std::f64::consts::TAU;

use freefall_model::scenes::orbits::layout::{Look, Spot, mass_of_sun};
use freefall_model::scenes::orbits::params::{self, Trails};
use freefall_model::scenes::orbits::primary::Primary;
use freefall_model::scenes::orbits::system::Body;
use freefall_model::scenes::orbits::watch::sectors::Sectors;
use glam::{DMat3, DVec2, Vec3};

use super::Subject;
use super::bodies::tint;
use super::pen::{Pen, Stroke};
use crate::render::orrery::{Band, colour};

/// The points of a short trail: about a quarter of a circle.
const SHORT_TRAIL: usize = 36;
const ELLIPSE_POINTS: u32 = 256;

pub fn draw(pen: &mut Pen, subject: &Subject, spots: &[Spot]) {
    let Subject { system, settings, watch, .. } = *subject;
    let sun = mass_of_sun(system, subject.units);
    let tint_of = |body: &Body| tint(Look::of(body, subject.units, sun));
    // A moon that is hidden in its planet's disc would only thicken that planet's lines.
    let shown = |id: u32| {
        let body = system.body(id)?;
        let is_hidden =
            pen.sight.project(body.position).is_some() && spots.iter().all(|spot| spot.body.id != id);
        (!is_hidden).then_some(body)
    };
    let timed: Vec<_> =
        watch.timers.iter().filter_map(|timer| Some((shown(timer.id)?, timer.primary))).collect();
    let trails: Vec<_> =
        watch.trails.0.iter().filter_map(|trail| Some((shown(trail.id)?, &trail.points))).collect();

    if let Some(sectors) =
        watch.sectors.as_ref().filter(|_| settings.get(params::AREAS) && subject.forecast.is_none())
    {
        draw_sectors(pen, subject, sectors);
    }
    let is_dragged = |body: &Body| subject.forecast.is_some() && Some(body.id) == subject.chosen;
    for (body, primary) in
        timed.into_iter().filter(|(body, _)| settings.get(params::ELLIPSES) && !is_dragged(body))
    {
        draw_ellipse(pen, subject, body, primary, tint_of(body));
    }
    let (kept, faintest) = match settings.get(params::TRAILS) {
        Trails::None => (0, 0.0),
        Trails::Short => (SHORT_TRAIL, 0.0),
        Trails::Lasting => (usize::MAX, 0.22),
    };
    let strength = if subject.forecast.is_some() { 0.35 } else { 1.0 };
    for (body, points) in trails {
        let (tint, count) = (tint_of(body), points.len().min(kept));
        let stroke = |along: f32| {
            let fresh = (1.0 - (1.0 - along) * count as f32 / count.min(2 * SHORT_TRAIL) as f32).max(0.0);
            Stroke(
                1.1 + 0.6 * f64::from(fresh),
                tint.extend(strength * (faintest + (0.85 - faintest) * fresh * fresh)),
            )
        };
        pen.line(&mut points.range(points.len() - count..).copied(), &stroke);
    }
    for path in subject.forecast.iter().flat_map(|paths| &paths.0) {
        let (width, opacity, most) = if Some(path.id) == subject.chosen {
            (1.8, 0.95, usize::MAX)
        } else {
            (1.1, 0.25, 2 * SHORT_TRAIL)
        };
        pen.line(&mut path.points.iter().take(most).copied(), &|along| {
            Stroke(width, colour(0xe8f0ff).extend(opacity * (1.0 - 0.6 * along)))
        });
    }
}

/// About the centre of mass of the body and its primary.
fn draw_ellipse(pen: &mut Pen, subject: &Subject, body: &Body, primary: Primary, tint: Vec3) {
    let orbit = primary.orbit(subject.system, body, subject.units.big_g());
    let Some(elements) = orbit.elements(DMat3::IDENTITY).filter(|elements| elements.eccentricity < 1.0)
    else {
        return;
    };
    let share = orbit.centre.mass / (orbit.centre.mass + body.mass);
    let (frame, eccentricity) = (pen.sight.frame, elements.eccentricity);
    let (focus, axes) =
        (frame.place(body.position - orbit.offset * share), frame.axes.transpose() * elements.attitude());
    let radii = DVec2::new(1.0, (1.0 - eccentricity * eccentricity).sqrt()) * elements.axis() * share;
    // Starting at the body's eccentric anomaly puts a corner exactly on it, however far the view is zoomed in.
    let present =
        (elements.attitude().transpose() * orbit.offset).truncate() * share / radii + DVec2::X * eccentricity;
    let (turn, mut direction) = (DVec2::from_angle(TAU / f64::from(ELLIPSE_POINTS)), present);
    let mut points = (0..ELLIPSE_POINTS + 1).map(|_| {
        let point = focus + axes * ((direction - DVec2::X * eccentricity) * radii).extend(0.0);
        direction = turn.rotate(direction);
        point
    });
    let opacity = if Some(body.id) == subject.chosen { 0.7 } else { 0.36 };
    pen.line(&mut points, &|_| Stroke(1.0, tint.extend(opacity)));
}

fn draw_sectors(pen: &mut Pen, subject: &Subject, sectors: &Sectors) {
    let (sight, focus) = (pen.sight, sectors.primary.centre(subject.system).position);
    let Some((apex, _)) = sight.project(focus) else { return };
    for sector in &sectors.all {
        let tint = colour([0x9cc2ff, 0xffc98a][sector.number as usize % 2]);
        let rim: Vec<_> =
            sector.rim.iter().filter_map(|offset| Some(sight.project(focus + *offset)?.0)).collect();
        for pair in rim.windows(2) {
            // A band fades towards its sides, so each slice reaches a little past the rim.
            let [from, to] = [pair[0], pair[1]].map(|point| apex.lerp(point, 1.06).as_vec2());
            pen.behind
                .bands
                .push(Band { corners: [apex.as_vec2(), from, apex.as_vec2(), to], colour: tint.extend(0.2) });
        }
        let spoke = [focus, focus + sector.rim[0]].map(|end| sight.frame.place(end));
        pen.line(&mut spoke.into_iter(), &|_| Stroke(0.9, tint.extend(0.45)));
    }
}
