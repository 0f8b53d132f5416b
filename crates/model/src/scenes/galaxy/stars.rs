//! Single stars: how heavy they are born and how long they last.
//! shaders/galaxy/stars.wgsl has the same relations, for stars born during a run.

/// Kroupa (2001) has slopes of 1.3 and 2.3, meeting at half a solar mass.
const LIGHTEST: f64 = 0.08;
const KNEE: f64 = 0.5;
const HEAVIEST: f64 = 100.0;
/// Raiteri et al. (1996) at solar metals: log₁₀ of Myr, as a quadratic in log₁₀ of solar masses.
const LIFETIME: [f64; 3] = [0.8433, -3.4178, 3.978];
/// Solar masses, kelvin, and log₁₀ of solar luminosities. From Pecaut & Mamajek (2013).
const MAIN_SEQUENCE: [[f64; 3]; 9] = [
    [0.079, 2380.0, -3.52],
    [0.155, 3060.0, -2.52],
    [0.585, 3850.0, -1.16],
    [1.0, 5770.0, 0.0],
    [1.6, 7220.0, 0.86],
    [2.33, 9700.0, 1.58],
    [4.7, 15700.0, 2.77],
    [17.7, 31400.0, 4.65],
    [43.0, 41400.0, 5.54],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Star {
    /// Solar masses.
    pub mass: f64,
    /// Kelvin.
    pub temperature: f64,
    /// Solar luminosities.
    pub luminosity: f64,
}

impl Star {
    /// On the main sequence, which is where every star is shown.
    pub fn of_mass(mass: f64) -> Self {
        let above = MAIN_SEQUENCE.partition_point(|row| row[0] < mass).clamp(1, MAIN_SEQUENCE.len() - 1);
        let (low, high) = (MAIN_SEQUENCE[above - 1], MAIN_SEQUENCE[above]);
        let along = (mass / low[0]).ln() / (high[0] / low[0]).ln();
        Self {
            mass,
            temperature: low[1] * (high[1] / low[1]).powf(along),
            luminosity: 10f64.powf(low[2] + along * (high[2] - low[2])),
        }
    }

    /// Myr.
    pub fn lifetime(&self) -> f64 {
        lifetime(self.mass)
    }

    pub fn description(&self) -> &'static str {
        match self.temperature {
            ..3900.0 => "Red dwarf",
            ..5300.0 => "Orange dwarf",
            ..6000.0 => "Yellow dwarf",
            ..10_000.0 => "White star",
            _ => "Blue star",
        }
    }
}

/// Myr, for a star of `mass` suns.
pub fn lifetime(mass: f64) -> f64 {
    let ([a, b, c], x) = (LIFETIME, mass.log10());
    10f64.powf(a * x * x + b * x + c)
}

/// The mass of all stars up to `mass`, in arbitrary units.
fn mass_below(mass: f64) -> f64 {
    (mass.min(KNEE).powf(0.7) - LIGHTEST.powf(0.7)) / 0.7
        + KNEE * (KNEE.powf(-0.3) - mass.max(KNEE).powf(-0.3)) / 0.3
}

/// The heaviest star that lives for `age` Myr.
fn heaviest_at(age: f64) -> f64 {
    let [a, b, c] = LIFETIME;
    let c = c - age.log10();
    let discriminant: f64 = b * b - 4.0 * a * c;
    10f64.powf((-b - discriminant.max(0.0).sqrt()) / (2.0 * a)).min(HEAVIEST)
}

/// The star that shows a population `age` Myr old. It is drawn by mass, not by number, from those
/// still alive. `quantile` runs from 0 to 1.
pub fn draw_survivor(quantile: f64, age: f64) -> f64 {
    let (drawn, knee) = (quantile * mass_below(heaviest_at(age)), mass_below(KNEE));
    if drawn < knee {
        (0.7 * drawn + LIGHTEST.powf(0.7)).powf(1.0 / 0.7)
    } else {
        (KNEE.powf(-0.3) - 0.3 * (drawn - knee) / KNEE).powf(-1.0 / 0.3)
    }
}
