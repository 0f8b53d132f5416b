//! Points, boxes and the planes that cut them.

/// x, y, z and padding.
pub type Point = [f32; 4];

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn of(points: &[Point]) -> Self {
        let first = points.first().copied().unwrap_or_default();
        let (mut low, mut high) = (first, first);
        for point in points {
            for axis in 0..3 {
                // Plain comparisons are much faster in wasm than `min` and `max`, which mind NaN.
                low[axis] = if point[axis] < low[axis] { point[axis] } else { low[axis] };
                high[axis] = if point[axis] > high[axis] { point[axis] } else { high[axis] };
            }
        }
        Self { low, high }
    }

    pub fn centre(&self) -> Point {
        std::array::from_fn(|axis| self.low[axis].midpoint(self.high[axis]))
    }

    /// The plane that halves the longest side.
    pub fn middle(&self) -> Plane {
        let side = |axis: usize| self.high[axis] - self.low[axis];
        let longer = |a, b| if side(b) > side(a) { b } else { a };
        let axis = longer(longer(0, 1), 2);
        Plane { axis, at: self.centre()[axis] }
    }

    pub fn cut(&self, plane: Plane) -> [Bounds; 2] {
        let (mut below, mut above) = (*self, *self);
        below.high[plane.axis] = plane.at;
        above.low[plane.axis] = plane.at;
        [below, above]
    }
}

#[derive(Clone, Copy)]
pub struct Plane {
    pub axis: usize,
    pub at: f32,
}

impl Plane {
    /// Reorders `points` so that `count` of them lie below the plane that it returns.
    pub fn after(points: &mut [Point], axis: usize, count: usize) -> Self {
        if count >= points.len() {
            return Self { axis, at: 0.0 };
        }
        let (below, above, _) = points.select_nth_unstable_by(count, |a, b| a[axis].total_cmp(&b[axis]));
        let highest_below = below.iter().map(|point| point[axis]).reduce(|a, b| if b > a { b } else { a });
        Self { axis, at: highest_below.unwrap_or(above[axis]).midpoint(above[axis]) }
    }

    pub fn has_above(self, point: &Point) -> bool {
        point[self.axis] >= self.at
    }

    /// Moves the points below the plane to the front, and returns how many they are.
    pub fn partition(self, points: &mut [Point]) -> usize {
        let mut below = 0;
        for next in 0..points.len() {
            points.swap(below, next);
            below += usize::from(!self.has_above(&points[below]));
        }
        below
    }

    /// The position's bits, with the axis in the lowest two and `upper_first` in the third.
    pub fn word(self, upper_first: bool) -> u32 {
        self.at.to_bits() & !7 | u32::from(upper_first) << 2 | self.axis as u32
    }
}
