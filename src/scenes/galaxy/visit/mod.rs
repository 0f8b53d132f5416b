//! Following one star, and zooming into its planets.
//!
//! The camera's pose is measured from the followed body. The galaxy's shaders subtract that body's
//! place themselves, and its planets are laid out around zero, so no scale loses precision.

mod model;

use freefall_model::camera::{Camera, Lens, Pose};
use freefall_model::scenes::galaxy::body::{Body, Kind};
use freefall_model::scenes::galaxy::planets::{Planet, System};
use freefall_model::scenes::galaxy::scenario;
use freefall_model::scenes::galaxy::stars::Star;
use freefall_model::scenes::galaxy::units::AU_PER_KPC;
use freefall_model::settings::{Settings, common};
use glam::{DVec3, Vec2};

use self::model::{Scenery, drawn_radius};
use super::view::{Anchor, View};
use crate::render::orrery::{Model, smoothstep};

/// How long the view takes to slide to another star. Seconds.
const GLIDE_TIME: f32 = 0.6;
/// An orbit that just fills the view takes this long. Seconds.
const ORBIT_TIME: f64 = 24.0;
/// From inside the disc, a galaxy at full speed is a blur.
const PACE_INSIDE: f64 = 0.1;

pub struct Visit {
    /// The followed body as last read back.
    pub body: Option<Body>,
    /// Its planets, if it is or has just been a star.
    pub system: Option<System>,
    /// The planet in the middle of the view.
    pub focus: Option<usize>,
    /// Seconds since the star died.
    pub aftermath: Option<f64>,
    anchor: Anchor,
    seed: u32,
    sun: Option<u32>,
    /// From the planet or star in focus to the middle of the view, while that slides. au.
    slide: DVec3,
    years: f64,
    seconds: f64,
    has_been_inside: bool,
    has_news: bool,
}

impl Visit {
    pub fn new(settings: &Settings) -> Self {
        Self {
            body: None,
            system: None,
            focus: None,
            aftermath: None,
            anchor: Anchor { body: None, before: None, glide: 0.0, light: 1.0 },
            seed: settings.get(common::SEED),
            sun: scenario::sun(settings),
            slide: DVec3::ZERO,
            years: 0.0,
            seconds: 0.0,
            has_been_inside: false,
            has_news: false,
        }
    }

    pub fn followed(&self) -> Option<u32> {
        self.anchor.body
    }

    /// Slides the view to a body or, given none, back to the whole galaxy.
    pub fn follow(&mut self, body: Option<u32>, view: &mut View) {
        if body == self.anchor.body {
            return;
        }
        self.anchor = Anchor { body, before: self.anchor.body, glide: 1.0, light: 1.0 };
        (self.body, self.system, self.focus, self.aftermath) = (None, None, None, None);
        (self.slide, self.years, self.has_been_inside) = (DVec3::ZERO, 0.0, false);
        let (camera, spans) = (&mut view.camera, view.framing.spans());
        camera.is_locked = body.is_some();
        camera.spans = if body.is_some() { 1e-4 / AU_PER_KPC..=*spans.end() } else { spans.clone() };
        let pose = camera.wanted();
        let is_inside = pose.span < *spans.start();
        match body {
            Some(_) => camera.fly_to(Pose { target: DVec3::ZERO, ..pose }),
            None if is_inside => camera.fly_to(camera.home),
            None => camera.fly_to(Pose { target: camera.home.target, ..pose }),
        }
    }

    pub fn skip_glide(&mut self) {
        self.anchor.glide = 0.0;
    }

    /// Flies to one of the planets or, given none, to where the inner ones fill the view.
    pub fn fly_to(&mut self, planet: Option<usize>, camera: &mut Camera) {
        let Some(system) = &self.system else { return };
        let chosen = planet.and_then(|index| system.planets.get(index));
        let span = chosen
            .map_or(system.reach().min(3.0 * system.scale()), |planet| 4.0 * drawn_radius(system, planet));
        // Level with the disc, so that the galaxy's band lies behind the planets.
        let from = if self.inside(camera) < 0.5 {
            Pose { turn: 42.0, ..Pose::facing(8.0, 1.0) }
        } else {
            camera.wanted()
        };
        camera.fly_to(Pose { span: span / AU_PER_KPC, ..from });
        self.set_focus(planet);
    }

    /// Puts a planet in the middle at once, even if the star has yet to be read back.
    pub fn jump_to(&mut self, planet: Option<usize>) {
        let exists = |index: &usize| self.system.as_ref().is_none_or(|system| *index < system.planets.len());
        (self.focus, self.slide) =
            (planet.filter(exists).filter(|_| self.anchor.body.is_some()), DVec3::ZERO);
    }

    fn set_focus(&mut self, planet: Option<usize>) {
        let middle = self.middle();
        (self.focus, self.slide) = (planet, DVec3::ZERO);
        self.slide = middle - self.middle();
    }

    fn focused(&self) -> Option<(&System, &Planet)> {
        let system = self.system.as_ref()?;
        Some((system, system.planets.get(self.focus?)?))
    }

    /// From the star to the middle of the view. au.
    fn middle(&self) -> DVec3 {
        self.slide
            + self
                .focused()
                .map_or(DVec3::ZERO, |(system, planet)| system.attitude * planet.orbit.place_at(self.years))
    }

    /// From 0 among the stars to 1 among the planets.
    pub fn inside(&self, camera: &Camera) -> f64 {
        if self.anchor.body.is_none() { 0.0 } else { smoothstep(0.0, -4.0, camera.shown().span.ln()) }
    }

    pub fn pace(&self, camera: &Camera) -> f64 {
        PACE_INSIDE.powf(self.inside(camera))
    }

    /// The planets keep their own time, to suit what is in view.
    pub fn years_per_second(&self, camera: &Camera) -> f64 {
        let Some(system) = &self.system else { return 0.0 };
        let span = (camera.shown().span * AU_PER_KPC).min(system.reach());
        let period = (span.powi(3) / system.star.mass).sqrt();
        let Some((planet, moon)) =
            self.focused().and_then(|(_, planet)| Some((planet, planet.moons.first()?)))
        else {
            return period / ORBIT_TIME;
        };
        let nearness = smoothstep(40.0, 15.0, span / drawn_radius(system, planet));
        period * (2.0 * moon.period / period).powf(nearness) / ORBIT_TIME
    }

    fn scenery(&self, camera: &Camera) -> Option<Scenery<'_>> {
        let lens = camera.lens();
        Some(Scenery {
            system: self.system.as_ref()?,
            lens: Lens { target: self.middle(), distance: lens.distance * AU_PER_KPC, ..lens },
            years: self.years,
            seconds: self.seconds,
            opacity: self.aftermath.map_or(1.0, |seconds| smoothstep(2.0, 0.3, seconds)),
        })
    }

    /// Flies to the planet or the star at a tap, from among the planets.
    pub fn tap(&mut self, at: Vec2, camera: &mut Camera) {
        let Some(scenery) = self.scenery(camera).filter(|_| self.aftermath.is_none()) else { return };
        let miss =
            |place| scenery.lens.project(place).map_or(f64::MAX, |(pixel, _)| pixel.distance(at.as_dvec2()));
        let planets = scenery
            .system
            .planets
            .iter()
            .enumerate()
            .map(|(index, planet)| (miss(scenery.place_of(planet)), Some(index)));
        let (pixels, nearest) =
            planets.fold((miss(DVec3::ZERO), None), |best, next| if next.0 < best.0 { next } else { best });
        if pixels < 30.0 {
            self.fly_to(nearest, camera);
        }
    }

    /// Takes news of the followed body.
    pub fn update(&mut self, body: Body, view: &mut View) {
        let Some(id) = self.anchor.body else { return };
        let before = self.body.replace(body).map(|body| (body.life.kind(), body.life.star_mass));
        if before == Some((body.life.kind(), body.life.star_mass)) {
            return;
        }
        self.has_news = true;
        if body.life.kind() == Kind::Star {
            let star = Star::of_mass(body.life.star_mass.into());
            // Once the Sun has died, its gas forms other stars.
            let is_sun = self.sun == Some(id) && body.life.since < 0.0;
            let system = if is_sun { System::solar() } else { System::generate(self.seed, id, star) };
            let (camera, furthest) = (&mut view.camera, *view.framing.spans().end());
            camera.spans = 0.03 * system.scale() / AU_PER_KPC..=furthest;
            camera.void = 4.0 * system.reach() / AU_PER_KPC..=0.3;
            self.focus = self.focus.filter(|index| *index < system.planets.len());
            (self.system, self.aftermath) = (Some(system), None);
        } else if self.system.is_some() {
            self.aftermath = Some(0.0);
            self.set_focus(None);
        }
    }

    pub fn is_animating(&self) -> bool {
        self.has_news
            || self.anchor.glide > 0.0
            || self.slide != DVec3::ZERO
            || self.aftermath.is_some_and(|seconds| seconds < 12.0)
    }

    /// `elapsed` seconds have passed on the screen, and `running` of them on the scene's clock.
    pub fn advance(&mut self, elapsed: f32, running: f64, view: &mut View) -> Anchor {
        let camera = &view.camera;
        let elapsed = if camera.viewport.reduced_motion { 10.0 } else { elapsed };
        self.has_news = false;
        self.years += running * self.years_per_second(camera);
        self.seconds += running;
        self.aftermath = self.aftermath.map(|seconds| seconds + f64::from(elapsed));
        self.anchor.glide = (self.anchor.glide - elapsed / GLIDE_TIME).max(0.0);
        self.slide *= f64::from((-6.0 * elapsed).exp());
        if self.slide.length() < 1e-4 * camera.shown().span * AU_PER_KPC {
            self.slide = DVec3::ZERO;
        }

        // Zooming out lets go of a planet, and then of the star.
        let (span, inside) = (camera.wanted().span, self.inside(camera));
        if self.focused().is_some_and(|(_, planet)| span * AU_PER_KPC > planet.orbit.semi_major_axis) {
            self.set_focus(None);
        }
        self.has_been_inside |= inside == 1.0;
        if self.has_been_inside && camera.shown().span > 0.6 * view.framing.extent {
            self.follow(None, view);
        }
        Anchor {
            glide: smoothstep(0.0, 1.0, self.anchor.glide.into()) as f32,
            light: 1.0 - inside as f32,
            ..self.anchor
        }
    }

    /// What lies over the picture of the galaxy.
    pub fn model(&self, camera: &Camera) -> Model {
        let mut model = Model::default();
        if self.anchor.body.is_none() {
            return model;
        }
        let (arrived, inside) = (smoothstep(0.25, 0.0, self.anchor.glide.into()), self.inside(camera));
        model.add_reticle(camera.lens().centre, arrived * (1.0 - inside));
        if let Some(scenery) = self.scenery(camera) {
            scenery.add_to(&mut model, arrived * inside);
        }
        if let Some(seconds) = self.aftermath {
            model.add_remnant(&camera.lens(), seconds, inside);
        }
        model
    }
}
