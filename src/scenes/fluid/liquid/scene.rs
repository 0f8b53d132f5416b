//! The liquid as a scene.

use freefall_model::checkpoint::Capture;
use freefall_model::engine::{Engine, Interact, Readout, Save};
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes::fluid::drawing::Drawing;
use freefall_model::scenes::fluid::tools::{Action, Brush};
use freefall_model::scenes::fluid::{INFO, MEASURE_EVERY};
use freefall_model::scenes::{Command, Status, fluid};
use freefall_model::settings::Settings;
use freefall_model::settings::number::grouped;

use super::Liquid;
use crate::scene::Scene;

impl Scene for Liquid {
    fn saver(&mut self) -> Option<&mut dyn Save> {
        Some(self)
    }
}

impl Engine for Liquid {
    fn prepare(&mut self) -> Option<f32> {
        if !self.sim.is_ready() {
            return Some(0.0);
        }
        if !self.is_filled {
            if let Some(done) = self.sim.fill(&self.tank) {
                return Some(done);
            }
            self.is_filled = true;
            self.measure();
        }
        // The first picture is not of an empty tank.
        self.sim.collect_figures();
        (self.sim.pending() > 0).then_some(1.0)
    }

    fn configure(&mut self, settings: &Settings) {
        self.settings = settings.clone();
        self.fit_ceiling();
    }

    fn step(&mut self) {
        // The tank must not change its scale under a finger.
        if self.strokes.is_empty() {
            self.fit_ceiling();
        }
        let brushes = self.brushes();
        self.strokes.retain(|stroke| !stroke.is_released);
        self.furnish();
        self.sim.step(&self.rules(), &brushes);
        let is_moving = |brush: &Brush| !matches!(brush.action, Action::Dye(_));
        self.dam_log.note(self.gravity(), !self.drawing.is_empty() || brushes.iter().any(is_moving));

        let is_pouring = brushes.iter().any(|brush| matches!(brush.action, Action::Pour(_)));
        if is_pouring && self.sim.is_full() && !std::mem::replace(&mut self.has_said_full, true) {
            let budget = grouped(self.sim.budget().into());
            self.notices.push(format!(
                "All {budget} particles are in use, so nothing pours. Drain some liquid, or add a plughole."
            ));
        }
    }

    fn room(&self) -> u32 {
        self.sim.room()
    }

    fn is_behind(&self) -> bool {
        self.sim.pending() > 0
    }

    fn time(&self) -> f64 {
        f64::from(self.sim.steps()) / INFO.steps_per_second
    }

    fn poll(&mut self) {
        self.sim.collect_figures();
        self.sim.set_floats(&self.drawing.floats);
        if self.sim.steps_since_measured() >= MEASURE_EVERY {
            self.measure();
        }
    }

    fn refresh(&mut self) {
        if self.sim.steps_since_measured() > 0 {
            self.measure();
        }
    }

    fn readouts(&self) -> Vec<(&'static str, Readout)> {
        let figures = self.sim.figures();
        let mut readouts = vec![
            ("particles", Readout::Count(figures.particles.into())),
            ("particle-budget", Readout::Count(self.sim.budget().into())),
            ("volume", Readout::Number(figures.volume)),
            ("volume-kept", Readout::Number(figures.volume_kept)),
            ("energy", Readout::Number(figures.kinetic_energy + figures.potential_energy)),
            ("kinetic-energy", Readout::Number(figures.kinetic_energy)),
        ];
        readouts.extend(self.weights());
        readouts
    }
}

impl Save for Liquid {
    fn checkpoint(&mut self, capture: &mut Capture) {
        self.sim.set_floats(&self.drawing.floats);
        self.sim.save(capture);
        self.dam_log.save(capture);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn write_csv(&mut self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        crate::scenes::fluid::write_table(
            out,
            self.sim.samples().iter().map(|sample| [sample.position, sample.velocity]),
        )
    }
}

impl Interact for Liquid {
    fn resize(&mut self, viewport: &Viewport) {
        self.viewport = *viewport;
        self.fit_ceiling();
    }

    fn input(&mut self, input: &Input) -> bool {
        let keyed = self.cursor.follow(input, &self.viewport);
        self.handle(keyed.as_ref().unwrap_or(input))
    }

    fn command(&mut self, command: Command) -> bool {
        let Command::Fluid(command) = command else { return false };
        let is_edit = matches!(command, fluid::Command::Undo | fluid::Command::ClearDrawing);
        match command {
            fluid::Command::Pick(tool) => return std::mem::replace(&mut self.picked_tool, tool) != tool,
            fluid::Command::SenseGravity(gravity) => self.sensed_gravity = gravity,
            fluid::Command::Undo => self.undo(),
            fluid::Command::ClearDrawing => self.replace_drawing(Drawing::default()),
            fluid::Command::KeepIn(book) => self.keep_in(&book),
            fluid::Command::SaveSketch => self.save_sketch(),
        }
        is_edit
    }

    fn status(&self) -> Status<'_> {
        Status::Liquid(fluid::Status {
            can_undo: self.edits() > 0,
            dam_log: &self.dam_log,
            fronts: &self.sim.figures().fronts,
        })
    }

    fn documents(&self) -> Vec<(&'static str, String)> {
        self.drawing.documents().into()
    }

    fn open_documents(&mut self, settings: &Settings) {
        self.replace_drawing(Drawing::of(settings));
    }

    fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}
