//! Marks for an SVG drawing, and the outlines of its paths.

use glam::DVec2;
use leptos::prelude::*;

pub fn text(class: &'static str, at: DVec2, label: String) -> AnyView {
    view! { <text class=class x=format!("{:.1}", at.x) y=format!("{:.1}", at.y)>{label}</text> }.into_any()
}

pub fn path(class: String, outline: String) -> AnyView {
    view! { <path class=class d=outline /> }.into_any()
}

/// It leaves out points too close to the last to be seen.
pub fn line(points: impl IntoIterator<Item = DVec2>) -> String {
    let mut points: Vec<_> = points.into_iter().filter(|point| point.is_finite()).collect();
    points.dedup_by(|next, last| next.distance(*last) < 1.0);
    let segment = |(order, at): (usize, &DVec2)| {
        format!("{}{:.1} {:.1}", if order == 0 { 'M' } else { 'L' }, at.x, at.y)
    };
    points.iter().enumerate().map(segment).collect()
}

pub fn circle(middle: DVec2, radius: f64) -> String {
    let half = |across: f64| format!("a{radius:.1} {radius:.1} 0 0 0 {across:.1} 0");
    line([middle - DVec2::X * radius]) + &half(2.0 * radius) + &half(-2.0 * radius)
}

pub fn arrow(from: DVec2, tip: DVec2) -> String {
    let back = (from - tip).normalize_or_zero() * 6.0;
    line([from, tip]) + &line([tip + back + 0.6 * back.perp(), tip, tip + back - 0.6 * back.perp()])
}
