//! The water as a scene.

use freefall_model::camera::Camera;
use freefall_model::checkpoint::Capture;
use freefall_model::engine::{Engine, Interact, Readout, Save};
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes::fluid::substance::GRAVITY;
use freefall_model::scenes::fluid::water::marin::FOLLOWED_STEPS;
use freefall_model::scenes::fluid::water::{self, Brush, sight, things};
use freefall_model::scenes::fluid::{INFO, MEASURE_EVERY, params};
use freefall_model::scenes::{Command, Status, fluid};
use freefall_model::settings::Settings;
use freefall_model::settings::number::grouped;
use glam::Vec3;

use super::picture::Picture;
use super::{DISTURBED, Water, things_of};
use crate::render::{Canvas, Frame};
use crate::scene::{Draw, Scene};

impl Scene for Water {
    fn saver(&mut self) -> Option<&mut dyn Save> {
        Some(self)
    }
}

impl Engine for Water {
    fn prepare(&mut self) -> Option<f32> {
        let done = if self.is_ready { None } else { self.sim.fill() };
        if done.is_none() && !std::mem::replace(&mut self.is_ready, true) {
            self.refresh();
        }
        done
    }

    fn configure(&mut self, settings: &Settings) {
        self.settings = settings.clone();
    }

    fn step(&mut self) {
        let (rules, brushes) = (self.rules(), self.brushes());
        self.strokes.retain(|stroke| !stroke.is_released);
        let is_tipped = rules.gravity.distance(Vec3::NEG_Y * GRAVITY) > 0.01 * GRAVITY;
        let is_touched = !brushes.is_empty() || !self.sim.things().is_empty();
        self.is_disturbed |= (self.sim.steps() as usize) < FOLLOWED_STEPS && (is_tipped || is_touched);
        self.sim.step(&rules, &brushes);

        let is_pouring = brushes.iter().any(|brush| matches!(brush, Brush::Pour { .. }));
        let budget = self.sim.scale.capacity;
        if is_pouring
            && self.sim.figures().particles >= budget
            && !std::mem::replace(&mut self.has_said_full, true)
        {
            let budget = grouped(budget.into());
            self.notices
                .push(format!("All {budget} particles are in use, so nothing pours. Drain some water."));
        }
    }

    fn time(&self) -> f64 {
        f64::from(self.sim.steps()) / INFO.steps_per_second
    }

    fn poll(&mut self) {
        self.sim.collect_figures();
        if self.sim.steps_since_measured() >= MEASURE_EVERY {
            self.refresh();
        }
    }

    fn refresh(&mut self) {
        if self.is_ready && self.sim.steps_since_measured() > 0 {
            self.sim.measure(&self.rules());
        }
    }

    fn readouts(&self) -> Vec<(&'static str, Readout)> {
        let figures = self.sim.figures();
        let mut readouts = vec![
            ("particles", Readout::Count(figures.particles.into())),
            ("particle-budget", Readout::Count(self.sim.scale.capacity.into())),
            ("volume", Readout::Number(figures.volume)),
            ("volume-kept", Readout::Number(figures.volume_kept)),
            ("energy", Readout::Number(figures.kinetic_energy + figures.potential_energy)),
            ("kinetic-energy", Readout::Number(figures.kinetic_energy)),
        ];
        if self.settings.preset_key() == "marin" {
            let [h2, h4] = figures.height.to_array().map(|height| Readout::Number(height.into()));
            readouts.extend([("height-h2", h2), ("height-h4", h4)]);
        }
        readouts
    }
}

impl Save for Water {
    fn checkpoint(&mut self, capture: &mut Capture) {
        self.sim.save(capture);
        capture.add(DISTURBED, &[u32::from(self.is_disturbed)]);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn write_csv(&mut self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        writeln!(out, "x,y,z,vx,vy,vz")?;
        self.sim.samples().into_iter().try_for_each(|[at, velocity]| {
            writeln!(out, "{},{},{},{},{},{}", at.x, at.y, at.z, velocity.x, velocity.y, velocity.z)
        })
    }
}

impl Interact for Water {
    fn resize(&mut self, viewport: &Viewport) {
        let (was_at_home, is_new_canvas) =
            (self.camera.wanted() == self.camera.home, viewport.size != self.camera.viewport.size);
        self.camera.resize(*viewport);
        let home = sight::home(self.sim.tank.size, self.sim.tank.turn, viewport);
        self.camera.home = home;
        match (was_at_home, is_new_canvas) {
            (true, true) => self.camera.jump_to(home),
            (true, false) => self.camera.fly_to(home),
            _ => {}
        }
    }

    fn input(&mut self, input: &Input) -> bool {
        let keyed = self.cursor.follow(input, &self.camera.viewport);
        self.handle(keyed.as_ref().unwrap_or(input))
    }

    fn command(&mut self, command: Command) -> bool {
        let Command::Fluid(command) = command else { return false };
        let is_edit = matches!(command, fluid::Command::Undo | fluid::Command::ClearDrawing);
        match command {
            fluid::Command::Pick(tool) => self.picked_tool = tool,
            fluid::Command::SenseGravity(gravity) => self.sensed_gravity = gravity,
            fluid::Command::Undo => self.undo(),
            fluid::Command::ClearDrawing => self.replace_things(Vec::new()),
            fluid::Command::KeepIn(_) | fluid::Command::SaveSketch => {}
        }
        is_edit
    }

    fn status(&self) -> Status<'_> {
        Status::Water(water::Status {
            can_undo: self.history.len() > 0,
            heights: &self.sim.figures().heights,
            is_disturbed: self.is_disturbed,
        })
    }

    fn free_camera(&mut self) -> Option<&mut Camera> {
        Some(&mut self.camera)
    }

    fn documents(&self) -> Vec<(&'static str, String)> {
        let pose = Some(self.camera.wanted()).filter(|pose| *pose != self.camera.home);
        vec![
            (params::SOLIDS.name, things::write(self.sim.things())),
            (params::CAMERA.name, pose.map(|pose| pose.to_string()).unwrap_or_default()),
        ]
    }

    fn open_documents(&mut self, settings: &Settings) {
        self.replace_things(things_of(settings));
        self.open_camera(settings);
    }

    fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

impl Draw for Water {
    fn fit(&mut self, canvas: Canvas) {
        self.picture.take_if(|picture| !picture.suits(canvas));
        self.picture.get_or_insert_with(|| Picture::new(&self.sim, canvas));
    }

    fn draw(&mut self, frame: &Frame) {
        self.fit(frame.canvas);
        self.camera.ease(frame.elapsed.into());
        self.sim.survey(&self.rules());
        let (sight, view) = (self.sight(), self.settings.get(params::VIEW));
        let picture = self.picture.as_mut().expect("fitting makes a picture");
        picture.aim(&self.sim, &sight, self.camera.viewport.size, self.ring);
        picture.draw(&self.sim, view, frame);
    }

    fn is_animating(&self) -> bool {
        self.camera.is_moving()
    }
}
