//! A function of radius, tabulated at even steps in its logarithm.

const POINTS: usize = 100;
/// kpc.
const INNERMOST: f64 = 0.01;
/// From one radius to the next, in the natural logarithm. The last lies at 540 kpc.
const STEP: f64 = 0.11;

pub struct Curve([f64; POINTS]);

fn radius(point: f64) -> f64 {
    INNERMOST * (STEP * point).exp()
}

impl Curve {
    pub fn of(function: &dyn Fn(f64) -> f64) -> Self {
        Self(std::array::from_fn(|point| function(radius(point as f64))))
    }

    /// The integral of `function` over ln r, from each radius outwards.
    pub fn integral_beyond(function: &dyn Fn(f64) -> f64) -> Self {
        let mut values = [0.0; POINTS];
        for point in (0..POINTS - 1).rev() {
            values[point] = values[point + 1] + STEP * function(radius(point as f64 + 0.5));
        }
        Self(values)
    }

    pub fn at(&self, radius: f64) -> f64 {
        let place = ((radius / INNERMOST).ln() / STEP).clamp(0.0, (POINTS - 1) as f64);
        let point = (place as usize).min(POINTS - 2);
        self.0[point] + (self.0[point + 1] - self.0[point]) * (place - point as f64)
    }

    /// The derivative with respect to ln r.
    pub fn slope(&self, radius: f64) -> f64 {
        let outer = radius.max(INNERMOST * STEP.exp()) * STEP.exp();
        (self.at(outer) - self.at(outer * (-2.0 * STEP).exp())) / (2.0 * STEP)
    }

    /// The radius at which a rising curve reaches `value`.
    pub fn radius_of(&self, value: f64) -> f64 {
        let point = self.0.partition_point(|below| *below < value).clamp(1, POINTS - 1) - 1;
        radius(point as f64 + (value - self.0[point]) / (self.0[point + 1] - self.0[point]))
    }
}
