//! Halves a cell six times.

use crate::space::{Bounds, Plane, Point};

/// The median of fewer points is noisier than the middle of their box.
const FEWEST_FOR_MEDIAN: usize = 12;

/// Fills the binary heap `planes`.
pub fn divide(points: &mut [Point], planes: &mut [u32]) {
    let bounds = Bounds::of(points);
    Heap { planes, last_leaf: bounds.low }.divide(1, points, bounds);
}

struct Heap<'a> {
    planes: &'a mut [u32],
    last_leaf: Point,
}

impl Heap<'_> {
    fn divide(&mut self, node: usize, points: &mut [Point], mut bounds: Bounds) {
        if node >= self.planes.len() {
            self.last_leaf = bounds.centre();
            return;
        }
        let (plane, count_below) = if points.len() >= FEWEST_FOR_MEDIAN {
            bounds = Bounds::of(points);
            let half = points.len() / 2;
            (Plane::after(points, bounds.middle().axis, half), half)
        } else {
            let plane = bounds.middle();
            (plane, plane.partition(points))
        };
        // Consecutive bodies walk the tree together, so each leaf should follow a neighbour.
        let upper_first = plane.has_above(&self.last_leaf);
        self.planes[node] = plane.word(upper_first);

        let (below, above) = points.split_at_mut(count_below);
        let [lower_bounds, upper_bounds] = bounds.cut(plane);
        let mut halves = [(below, lower_bounds), (above, upper_bounds)];
        if upper_first {
            halves.reverse();
        }
        for (child, (points, bounds)) in (2 * node..).zip(halves) {
            self.divide(child, points, bounds);
        }
    }
}
