//! How high the tank is. Its floor and sides never move. Lengths are metres.

use freefall_model::input::Viewport;
use freefall_model::scenes::fluid::drawing::{Drawing, Fixture};
use freefall_model::scenes::fluid::params;
use freefall_model::scenes::fluid::substance::GRAVITY;
use freefall_model::scenes::fluid::tank::{TALLEST, Tank};

use super::Liquid;

/// Height over width, of a tank that follows the screen.
const MOST_ASPECT: f32 = 2.2;
/// The room over a drawing that names no ceiling, and the most that a jet is given to rise in. Tank widths.
const HEADROOM: f32 = 0.15;
const MOST_RISE: f32 = 0.5;
/// A drawing that ends this near to the lowest ceiling was drawn up to it.
const TOUCHING: f32 = 0.015;

/// A height that depends on no screen, for a link with walls but no ceiling.
fn room_for(drawing: &Drawing, tank: &Tank) -> f32 {
    if (drawing.top() - tank.least_height).abs() < TOUCHING {
        return tank.least_height;
    }
    let apex = |fixture: &Fixture| {
        let upward = fixture.jet.map_or(0.0, |jet| jet.velocity.y.max(0.0));
        fixture.centre.y + (upward * upward / (2.0 * GRAVITY)).min(MOST_RISE * tank.width)
    };
    drawing.fixtures.iter().map(apex).fold(drawing.top(), f32::max) + HEADROOM * tank.width
}

impl Liquid {
    /// Only a tank that nobody has built in follows the screen.
    fn wanted_height(&self) -> f32 {
        let Self { drawing, tank, .. } = self;
        let asked = self.settings.get(params::HEIGHT) as f32;
        let height = match drawing.ceiling {
            _ if asked > 0.0 => asked,
            Some(ceiling) => ceiling,
            None if drawing.is_empty() || *drawing == self.preset_drawing => {
                tank.width * self.framing().aspect().min(MOST_ASPECT)
            }
            None => room_for(drawing, tank),
        };
        height.max(tank.least_height).max(drawing.top()).min(TALLEST)
    }

    /// The ceiling rises at once, but comes down only when the liquid is out of its way. It waits to be told of a screen.
    pub(super) fn fit_ceiling(&mut self) {
        if self.viewport == Viewport::default() {
            return;
        }
        let height = self.wanted_height();
        let is_clear = self.sim.steps() == 0 || (self.gravity().y <= 0.0 && self.sim.fits_under(height));
        if (is_clear || height > self.sim.size().y) && self.sim.set_height(height) {
            self.picture.forget_grid();
        }
    }
}
