//! The galaxy as a scene: its simulation, and the ways to look at it.

use freefall_model::camera::{Gesture, Pose};
use freefall_model::checkpoint::Capture;
use freefall_model::engine::{Engine, Interact, Readout, Save};
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::{Followed, INFO, Reply, params};
use freefall_model::scenes::{Command, Status, galaxy};
use freefall_model::settings::Settings;
use freefall_model::settings::number::grouped;

use super::checkpoint;
use super::rotation::Rotation;
use super::simulation::Simulation;
use super::snapshot::SnapshotRequest;
use super::view::{Style, View};
use super::visit::Visit;
use crate::host::Host;
use crate::render::{Canvas, Frame};
use crate::scene::{Draw, Scene};

pub struct Galaxy {
    pub simulation: Simulation,
    pub view: View,
    pub visit: Visit,
    pub rotation: Rotation,
    /// On their way to the page.
    snapshots: Vec<(SnapshotRequest, Reply)>,
    /// Steps taken, and how many of them the last frame showed.
    steps: f64,
    steps_drawn: f64,
    notices: Vec<String>,
}

impl Galaxy {
    pub fn new(host: &Host, settings: &Settings, initial: InitialConditions) -> Self {
        let framing = initial.framing;
        let simulation = Simulation::new(host, &Rules::of(settings), initial);
        let view = View::new(host.gpu(), settings, framing);
        let mut galaxy = Self {
            visit: Visit::new(settings, &simulation, &view),
            rotation: Rotation::new(&simulation, framing.extent),
            snapshots: Vec::new(),
            steps: 0.0,
            steps_drawn: 0.0,
            notices: Vec::new(),
            simulation,
            view,
        };
        galaxy.open_documents(settings);
        galaxy
    }

    pub fn follow(&mut self, body: Option<u32>) {
        self.visit.follow(body, &mut self.view);
    }
}

impl Scene for Galaxy {
    fn saver(&mut self) -> Option<&mut dyn Save> {
        Some(self)
    }
}

impl Engine for Galaxy {
    fn prepare(&mut self) -> Option<f32> {
        self.simulation.prepare()
    }

    fn configure(&mut self, settings: &Settings) {
        self.simulation.configure(&Rules::of(settings));
        self.view.style = Style::of(settings);
    }

    fn step(&mut self) {
        self.simulation.step();
        self.steps += 1.0;
    }

    fn time(&self) -> f64 {
        self.simulation.run.time
    }

    fn poll(&mut self) {
        self.simulation.poll();
        self.rotation.poll();
        for (request, reply) in self.snapshots.extract_if(.., |(request, _)| !request.is_pending()) {
            reply.set(request.finish());
        }
        self.visit.poll(&self.simulation, &mut self.view);
    }

    fn refresh(&mut self) {
        self.simulation.refresh();
    }

    fn readouts(&self) -> Vec<(&'static str, Readout)> {
        let simulation = &self.simulation;
        let mut readouts = vec![
            ("bodies", Readout::Count(simulation.bodies.count().into())),
            ("tree-swaps", Readout::Count(simulation.solver.swaps())),
        ];
        if let Some(ledger) = simulation.energy.latest {
            readouts.extend([
                ("stars-formed", Readout::Count(ledger.stars_formed.into())),
                ("supernovae", Readout::Count(ledger.explosions.into())),
            ]);
            let figures = [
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
                ("energy-knobs", ledger.share(ledger.knobs)),
                ("energy-drift", ledger.share(ledger.error)),
            ];
            readouts.extend(figures.map(|(key, figure)| (key, Readout::Number(figure))));
        }
        readouts
    }
}

impl Save for Galaxy {
    fn checkpoint(&self, capture: &mut Capture) {
        checkpoint::save(&self.simulation, self.view.framing, capture);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn write_csv(&mut self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        self.simulation.snapshot().write(galaxy::files::Format::Csv, out)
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
            (_, Gesture::Tapped(at)) => self.visit.tap(at, &self.simulation, &mut self.view.camera),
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
            galaxy::Command::MeasureRotation => self.rotation.request(&self.simulation),
            galaxy::Command::TakeSnapshot(reply) if self.simulation.is_ready() => {
                self.snapshots.push((SnapshotRequest::new(&mut self.simulation), reply));
            }
            galaxy::Command::TakeSnapshot(_) => {}
        }
        moves_view
    }

    fn status(&self) -> Status<'_> {
        let Self { simulation, visit, view: View { camera, .. }, .. } = self;
        Status::Galaxy(galaxy::Status {
            units: simulation.run.rules.units,
            time: simulation.run.time,
            pixel_length: camera.lens().pixel_length(),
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
            ledger: simulation.energy.latest.as_ref(),
            history: &simulation.energy.history,
            rings: &self.rotation.latest,
            star_mass: simulation.run.star_mass,
        })
    }

    fn pace(&self) -> f64 {
        self.visit.pace(&self.view.camera)
    }

    fn documents(&self) -> Vec<(&'static str, String)> {
        let pose = self.view.camera.wanted();
        vec![
            (
                params::CAMERA.name,
                if pose == self.view.camera.home { String::new() } else { pose.to_string() },
            ),
            (params::STAR.name, self.visit.followed().map(|id| id.to_string()).unwrap_or_default()),
            (params::PLANET.name, self.visit.focus.map(|index| (index + 1).to_string()).unwrap_or_default()),
        ]
    }

    fn open_documents(&mut self, settings: &Settings) {
        let wanted = [params::CAMERA, params::STAR, params::PLANET].map(|key| settings.get(key));
        let shown = self.documents();
        let [pose_changed, star_changed, planet_changed] =
            [0, 1, 2].map(|index| wanted[index] != shown[index].1);
        let (star, count) = (params::parse_star(&wanted[1]).ok().flatten(), self.simulation.bodies.count());
        let missing = star.filter(|id| star_changed && *id >= count);
        if let Some(id) = missing {
            let [id, count] = [id, count].map(|number| grouped(number.into()));
            self.notices
                .push(format!("Star {id} is not among these {count} bodies, so the view shows them all."));
        }
        if star_changed {
            self.visit.follow(star.filter(|_| missing.is_none()), &mut self.view);
            self.visit.skip_glide();
        }
        if planet_changed || star_changed {
            self.visit.jump_to(params::parse_planet(&wanted[2]).ok().flatten());
        }
        if pose_changed || star_changed {
            let camera = &mut self.view.camera;
            // A pose among a star's planets means nothing without the star.
            let pose =
                Pose::parse(&wanted[0]).ok().flatten().filter(|_| missing.is_none()).unwrap_or(camera.home);
            camera.jump_to(if camera.is_locked { Pose { target: glam::DVec3::ZERO, ..pose } } else { pose });
        }
    }

    fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

impl Draw for Galaxy {
    fn fit(&mut self, canvas: Canvas) {
        self.view.fit(&self.simulation, canvas);
    }

    fn draw(&mut self, frame: &Frame) {
        let steps = self.steps + f64::from(frame.blend);
        let running =
            (steps - std::mem::replace(&mut self.steps_drawn, steps)) / (INFO.steps_per_second * self.pace());
        self.view.camera.ease(frame.elapsed.into());
        let anchor = self.visit.advance(frame.elapsed, running, &mut self.view);
        let mut recorder = self.simulation.gpu.record();
        self.view.draw(&mut recorder, &self.simulation, frame, anchor);
        self.visit.draw(&mut recorder, frame, &self.simulation, &self.view);
        recorder.submit();
    }

    fn is_animating(&self) -> bool {
        self.view.camera.is_moving() || self.visit.is_animating()
    }

    fn has_trails(&self) -> bool {
        self.view.has_trails(&self.simulation)
    }
}
