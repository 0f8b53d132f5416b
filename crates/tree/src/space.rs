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

    fn side(&self, axis: usize) -> f32 {
        self.high[axis] - self.low[axis]
    }

    pub fn longest_side(&self) -> f32 {
        self.side(self.middle().axis)
    }

    /// The plane that halves the longest side.
    pub fn middle(&self) -> Plane {
        let longer = |a, b| if self.side(b) > self.side(a) { b } else { a };
        let axis = longer(longer(0, 1), 2);
        Plane { axis, at: self.low[axis].midpoint(self.high[axis]) }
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

    /// The position's bits, with the axis in the lowest two.
    pub fn word(self) -> u32 {
        self.at.to_bits() & !3 | self.axis as u32
    }

    pub fn from_word(word: u32) -> Self {
        Self { axis: word as usize & 3, at: f32::from_bits(word & !3) }
    }
}
