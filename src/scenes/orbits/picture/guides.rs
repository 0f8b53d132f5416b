//! What helps to measure: arrows, the ruler, the centre of mass and the Lagrange points.

use freefall_model::measure::Dimension;
use freefall_model::scenes::orbits::layout::Spot;
use freefall_model::scenes::orbits::system::Centre;
use freefall_model::scenes::orbits::{lagrange, params};
use glam::DVec2;

use super::Subject;
use super::pen::{Pen, Stroke};
use crate::render::orrery::colour;

const VELOCITY: u32 = 0x8fe0a0;
const FORCE: u32 = 0xffa860;
const GUIDE: u32 = 0xc8d2e8;
/// Only so many bodies get arrows.
const MOST_ARROWS: usize = 48;
/// For the force on the chosen body, or on the second heaviest, in an orbit across the middle of the view. Pixels.
const USUAL_FORCE: f64 = 45.0;
const LONGEST_FORCE: f64 = 150.0;

pub fn draw(pen: &mut Pen, subject: &Subject, spots: &[Spot]) {
    let Subject { system, settings, .. } = *subject;
    let (sight, chosen) = (pen.sight, spots.iter().find(|spot| Some(spot.body.id) == subject.chosen));
    if settings.get(params::FORCES) {
        draw_forces(pen, subject, spots, chosen);
    }
    let unchosen = spots.iter().take(MOST_ARROWS).filter(|spot| Some(spot.body.id) != subject.chosen);
    for spot in unchosen.filter(|_| settings.get(params::VELOCITIES)).chain(chosen) {
        draw_arrow(pen, spot.pixel, spot.velocity_arrow(&sight), VELOCITY);
    }
    if let Some(spot) = chosen.filter(|spot| pen.is_on_screen(spot.pixel, 300.0)) {
        if spot.radius < 30.0 {
            pen.ring(spot.pixel, spot.radius + 7.0, 0.8);
        }
        let handle = spot.handle(&sight);
        pen.mark(spot.pixel, handle, Stroke(1.0, colour(VELOCITY).extend(0.35)));
        pen.ring(handle, 12.0, 0.55);
    }
    if let Some((pixel, _)) =
        sight.project(Centre::of(&system.bodies).position).filter(|_| settings.get(params::CENTRE))
    {
        draw_cross(pen, pixel, 7.0, 0xff8f9f);
    }
    draw_ruler(pen, subject);
    draw_lagrange_points(pen, subject);
}

fn draw_arrow(pen: &mut Pen, from: DVec2, arrow: DVec2, hex: u32) {
    if arrow.length() > 4.0 {
        let (tip, stroke) = (from + arrow, Stroke(1.6, colour(hex).extend(0.9)));
        let back = -arrow.clamp_length_max(7.0);
        for end in [from, tip + back + 0.5 * back.perp(), tip + back - 0.5 * back.perp()] {
            pen.mark(end, tip, stroke);
        }
    }
}

fn draw_cross(pen: &mut Pen, pixel: DVec2, radius: f64, hex: u32) {
    for arm in [DVec2::X * radius, DVec2::Y * radius] {
        pen.mark(pixel - arm, pixel + arm, Stroke(1.3, colour(hex).extend(0.9)));
    }
}

fn draw_forces(pen: &mut Pen, subject: &Subject, spots: &[Spot], chosen: Option<&Spot>) {
    let (sight, heaviest) = (pen.sight, subject.system.heaviest().map(|body| body.id));
    let is_light = |spot: &&Spot| spot.body.mass > 0.0 && Some(spot.body.id) != heaviest;
    let visible = spots.iter().filter(is_light).filter(|spot| pen.is_on_screen(spot.pixel, 0.0));
    let mass = chosen
        .filter(is_light)
        .map_or_else(|| visible.map(|spot| spot.body.mass).fold(0.0, f64::max), |spot| spot.body.mass);
    let usual = mass * sight.usual_speed * sight.usual_speed / sight.usual_radius / subject.units.big_g();
    for Spot { body, pixel, .. } in spots.iter().take(MOST_ARROWS).filter(|_| usual > 0.0) {
        let way =
            subject.system.field_at(body) * (body.mass / usual * USUAL_FORCE * sight.lens.pixel_length());
        draw_arrow(pen, *pixel, sight.arrow(body.position, way).clamp_length_max(LONGEST_FORCE), FORCE);
    }
}

fn draw_ruler(pen: &mut Pen, subject: &Subject) -> Option<()> {
    let ends = subject.watch.ruler()?.positions(subject.system, &pen.sight.frame)?;
    let [from, to] = [pen.sight.project(ends[0])?.0, pen.sight.project(ends[1])?.0];
    let (stroke, tick) =
        (Stroke(1.2, colour(GUIDE).extend(0.9)), (to - from).normalize_or_zero().perp() * 6.0);
    for [start, end] in [[from, to], [from - tick, from + tick], [to - tick, to + tick]] {
        pen.mark(start, end, stroke);
    }
    pen.label(
        &subject.units.text(Dimension::Length, ends[0].distance(ends[1]), 4),
        from.midpoint(to) + DVec2::new(8.0, -12.0),
        true,
    );
    Some(())
}

fn draw_lagrange_points(pen: &mut Pen, subject: &Subject) -> Option<()> {
    let [primary, partner] = subject.watch.anchor().pair?.map(|id| subject.system.body(id));
    let (primary, partner, sight) = (primary?, partner?, pen.sight);
    let (gap, share) =
        (primary.position.distance(partner.position), partner.mass / (primary.mass + partner.mass));
    let (partner_pixel, _) = sight.project(partner.position)?;
    for (number, point) in (1..).zip(lagrange::points(share)) {
        let pixel = sight.project(primary.position + sight.frame.axes * (point * gap).extend(0.0));
        if let Some((pixel, _)) = pixel.filter(|(pixel, _)| pixel.distance(partner_pixel) > 14.0) {
            draw_cross(pen, pixel, 3.5, GUIDE);
            pen.label(&format!("L{number}"), pixel + DVec2::new(-7.0, -13.0), false);
        }
    }
    Some(())
}
