//! The galaxy as a scene: an engine, and the ways to look at it.

use freefall_model::camera::{Camera, Gesture};
use freefall_model::checkpoint::Capture;
use freefall_model::engine::{Engine, Interact, Readout, Save};
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::{Followed, INFO, saved};
use freefall_model::scenes::{Command, Status, galaxy};
use freefall_model::settings::Settings;
use glam::{UVec2, Vec2};

use super::backend::{Backend, Origin, Start};
use super::documents;
use super::pictures::Shot;
use super::view::{Style, View, trail_marks};
use super::visit::Visit;
use crate::host::Host;
use crate::render::{Canvas, Frame, PixelFrame};
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};
use crate::scene::{Draw, Scene};

pub struct Galaxy {
    pub(super) backend: Box<dyn Backend>,
    pub view: View,
    pub visit: Visit,
    /// How many steps the last frame showed.
    steps_drawn: f64,
    notices: Vec<String>,
}

impl Galaxy {
    pub(super) fn start(
        start: Start,
        host: &Host,
        settings: &Settings,
        initial: InitialConditions,
        origin: Origin,
    ) -> Self {
        let view = View::new(settings, initial.framing);
        let backend = start(host, settings, initial, origin);
        let mut galaxy = Self {
            visit: Visit::new(settings),
            steps_drawn: backend.run().steps as f64,
            notices: Vec::new(),
            backend,
            view,
        };
        galaxy.open_documents(settings);
        galaxy
    }

    pub fn follow(&mut self, body: Option<u32>) {
        self.visit.follow(body, &mut self.view);
    }

    /// Among the planets a tap picks one of them. Elsewhere it picks a star.
    pub(super) fn tap(&mut self, at: Vec2) {
        if self.visit.inside(&self.view.camera) < 1.0 {
            self.backend.pick(at);
        } else {
            self.visit.tap(at, &mut self.view.camera);
        }
    }

    /// Moves the bodies, the camera and the planets on to the next frame, of `size` pixels.
    fn next_shot(&mut self, size: UVec2, effects: bool, blend: f32, elapsed: f32) -> Shot {
        let moment = self.backend.advance_picture(blend, elapsed);
        let steps = moment.steps - std::mem::replace(&mut self.steps_drawn, moment.steps);
        let running = steps / (INFO.steps_per_second * self.pace());
        self.view.camera.ease(elapsed.into());
        let anchor = self.visit.advance(elapsed, running, &mut self.view);
        Shot {
            look: self.view.look(self.backend.run(), size, effects, moment, anchor),
            style: self.view.style,
            orrery: self.visit.model(&self.view.camera),
        }
    }
}

impl Scene for Galaxy {
    fn saver(&mut self) -> Option<&mut dyn Save> {
        Some(self)
    }
}

impl Engine for Galaxy {
    fn prepare(&mut self) -> Option<f32> {
        self.backend.prepare()
    }

    fn configure(&mut self, settings: &Settings) {
        self.backend.configure(&Rules::of(settings));
        self.view.style = Style::of(settings);
    }

    fn step(&mut self) {
        self.backend.step();
    }

    fn room(&self) -> u32 {
        self.backend.room()
    }

    fn is_behind(&self) -> bool {
        self.backend.is_behind()
    }

    fn time(&self) -> f64 {
        self.backend.run().time
    }

    fn poll(&mut self) {
        self.backend.poll();
        if let Some(picked) = self.backend.take_pick() {
            self.follow(picked);
        }
        if let Some(body) = self.backend.inspect(self.visit.followed()) {
            self.visit.update(body, &mut self.view);
        }
    }

    fn refresh(&mut self) {
        self.backend.refresh();
    }

    fn readouts(&self) -> Vec<(&'static str, Readout)> {
        let figures = self.backend.figures();
        let mut readouts = vec![
            ("bodies", Readout::Count(self.backend.run().count.into())),
            ("tree-swaps", Readout::Count(figures.tree_swaps)),
        ];
        if let Some(ledger) = figures.ledger {
            readouts.extend([
                ("stars-formed", Readout::Count(ledger.stars_formed.into())),
                ("supernovae", Readout::Count(ledger.explosions.into())),
            ]);
            let energies = [
                ("kinetic", ledger.kinetic.into()),
                ("potential", ledger.potential.into()),
                ("halo-energy", ledger.halo.into()),
                ("energy", ledger.total()),
                ("energy-change", ledger.change()),
                ("energy-cooling", ledger.share(ledger.cooling)),
                ("energy-supernovae", ledger.share(ledger.supernovae)),
                ("energy-friction", ledger.share(ledger.friction)),
                ("energy-infall", ledger.share(ledger.infall)),
                ("mass-infall", ledger.infall_mass.into()),
                ("energy-thrown", ledger.share(ledger.thrown)),
                ("energy-knobs", ledger.share(ledger.knobs)),
                ("energy-drift", ledger.share(ledger.error)),
            ];
            readouts.extend(energies.map(|(key, figure)| (key, Readout::Number(figure))));
        }
        readouts
    }
}

impl Save for Galaxy {
    fn checkpoint(&mut self, capture: &mut Capture) {
        capture.add(saved::CONSTANTS, &[saved::Constants::of(self.backend.run(), self.view.framing)]);
        self.backend.save(capture);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn write_csv(&mut self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        self.snapshot().write(galaxy::files::Format::Csv, out)
    }
}

impl Interact for Galaxy {
    fn resize(&mut self, viewport: &Viewport) {
        self.view.camera.resize(*viewport);
    }

    fn input(&mut self, input: &Input) -> bool {
        match (input, self.view.camera.input(input)) {
            (Input::KeyDown { code, .. }, _) if code == "Escape" => self.follow(None),
            (Input::KeyDown { code, .. }, _) if ["Digit0", "Numpad0"].contains(&code.as_str()) => {
                self.follow(None);
                self.view.camera.fly_to(self.view.camera.home);
            }
            (_, Gesture::Tapped(at)) => self.tap(at),
            (_, Gesture::Moved) => {}
            (_, Gesture::None) => return false,
        }
        true
    }

    fn command(&mut self, command: Command) -> bool {
        let Command::Galaxy(command) = command else { return false };
        let moves_view = matches!(command, galaxy::Command::Follow(_) | galaxy::Command::FlyTo(_));
        match command {
            galaxy::Command::Follow(body) => self.follow(body),
            galaxy::Command::FlyTo(planet) => self.visit.fly_to(planet, &mut self.view.camera),
            galaxy::Command::TakeSnapshot(reply) => self.backend.take_snapshot(None, reply),
            galaxy::Command::TakeSample(ids, reply) => self.backend.take_snapshot(Some(ids), reply),
        }
        moves_view
    }

    fn status(&self) -> Status<'_> {
        let Self { backend, visit, view: View { camera, framing, .. }, .. } = self;
        let (run, figures) = (backend.run(), backend.figures());
        Status::Galaxy(galaxy::Status {
            units: run.rules.units,
            time: run.time,
            lens: camera.lens(),
            framing,
            is_inside: visit.inside(camera) == 1.0,
            followed: visit.followed().zip(visit.body).map(|(id, body)| Followed {
                id,
                life: body.life,
                speed: body.velocity.length(),
                system: visit.system.as_ref(),
                focus: visit.focus,
                has_just_died: visit.aftermath.is_some(),
                years_per_second: visit.years_per_second(camera),
            }),
            ledger: figures.ledger,
            history: figures.history,
            star_mass: run.star_mass,
        })
    }

    fn free_camera(&mut self) -> Option<&mut Camera> {
        Some(&mut self.view.camera)
    }

    fn pace(&self) -> f64 {
        self.visit.pace(&self.view.camera)
    }

    fn documents(&self) -> Vec<(&'static str, String)> {
        documents::read(&self.view, &self.visit)
    }

    fn open_documents(&mut self, settings: &Settings) {
        let count = self.backend.run().count;
        self.notices.extend(documents::open(settings, count, &mut self.view, &mut self.visit));
    }

    fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

impl Draw for Galaxy {
    fn fit(&mut self, canvas: Canvas) {
        self.backend.fit(canvas, &self.view.style);
    }

    fn draw(&mut self, frame: &Frame) {
        let shot = self.next_shot(frame.canvas.size, frame.canvas.effects, frame.blend, frame.elapsed);
        self.backend.draw(frame, &shot);
    }

    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, canvas: &GlCanvas) {
        self.backend.fit_gl(canvas, &self.view.style);
    }

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, frame: &GlFrame) {
        let shot = self.next_shot(frame.canvas.size, frame.canvas.effects, frame.blend, frame.elapsed);
        self.backend.draw_gl(frame, &shot);
    }

    fn draw_pixels(&mut self, frame: &mut PixelFrame) {
        let shot = self.next_shot(frame.size, frame.effects, frame.blend, frame.elapsed);
        self.backend.draw_pixels(frame, &shot);
    }

    fn is_animating(&self) -> bool {
        self.view.camera.is_moving() || self.visit.is_animating() || self.backend.is_animating()
    }

    fn has_trails(&self) -> bool {
        !self.view.style.is_plain && trail_marks(self.backend.run().count) > 0
    }
}
