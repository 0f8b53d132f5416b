//! A 2D incompressible liquid with a free surface, and the tools that work on it.

mod ceiling;
mod draw;
mod floats;
mod hands;
mod picture;
mod scene;
pub mod sim;
mod sketchbook;

use freefall_model::checkpoint::Checkpoint;
use freefall_model::input::Viewport;
use freefall_model::scenes::fluid::cursor::Cursor;
use freefall_model::scenes::fluid::drawing::Drawing;
use freefall_model::scenes::fluid::framing::Framing;
use freefall_model::scenes::fluid::liquid::{Rules, Saved, Simulation};
use freefall_model::scenes::fluid::sketchbook::Sketchbook;
use freefall_model::scenes::fluid::substance::GRAVITY;
use freefall_model::scenes::fluid::tank::Tank;
use freefall_model::scenes::fluid::tools::{Action, Brush, Stroke, Tool};
use freefall_model::scenes::fluid::{dam, gravity, params, tools};
use freefall_model::settings::{Settings, common};
use glam::{DVec2, Vec2};
use picture::{CpuPicture, GpuPicture, Picture};
use sim::{OnCpu, OnGpu};

use super::history::History;
use crate::host::Host;

pub struct Liquid {
    pub sim: Simulation,
    pub dam_log: dam::Log,
    /// Gravity from a tilted device, which overrides the dial.
    pub sensed_gravity: Option<Vec2>,
    /// Overrides the link's tool.
    pub picked_tool: Option<Tool>,
    settings: Settings,
    tank: Tank,
    viewport: Viewport,
    drawing: Drawing,
    preset_drawing: Drawing,
    history: History<Drawing>,
    sketchbook: Option<Sketchbook>,
    /// Whether the history has the drawing as it was before the present strokes.
    is_drawing_saved: bool,
    strokes: Vec<Stroke>,
    cursor: Cursor,
    /// Where an unpressed mouse is. Metres.
    hover: Option<Vec2>,
    picture: Box<dyn Picture>,
    /// Whether all the starting particles have been placed.
    is_filled: bool,
    has_said_full: bool,
    notices: Vec<String>,
}

impl Liquid {
    pub fn on_gpu(host: &Host, settings: &Settings) -> Self {
        let start = |tank: &Tank, count, seed| OnGpu::start(host.gpu(), tank, count, seed);
        Self::new(settings, &start, Box::new(GpuPicture::default()))
    }

    pub fn on_cpu(host: &Host, settings: &Settings) -> Self {
        let start = |tank: &Tank, count, seed| OnCpu::start(host, tank, count, seed);
        Self::new(settings, &start, Box::new(CpuPicture::default()))
    }

    fn new(
        settings: &Settings,
        start: &dyn Fn(&Tank, u32, u32) -> Simulation,
        picture: Box<dyn Picture>,
    ) -> Self {
        let tank = Tank::of_preset(settings.preset_key());
        let (count, seed) = (settings.get(params::PARTICLES), settings.get(common::SEED));
        Self {
            sim: start(&tank, count, seed),
            dam_log: dam::Log::default(),
            sensed_gravity: None,
            picked_tool: None,
            settings: settings.clone(),
            tank,
            viewport: Viewport::default(),
            drawing: Drawing::of(settings),
            preset_drawing: Drawing::of(&Settings::new(settings.scene, settings.preset)),
            history: History::default(),
            sketchbook: None,
            is_drawing_saved: false,
            strokes: Vec::new(),
            cursor: Cursor::default(),
            hover: None,
            picture,
            is_filled: false,
            has_said_full: false,
            notices: Vec::new(),
        }
    }

    fn read(checkpoint: &Checkpoint) -> Result<(Saved<'_>, dam::Log), String> {
        let settings = &checkpoint.settings;
        let saved = Saved::read(
            checkpoint,
            &Tank::of_preset(settings.preset_key()),
            settings.get(params::PARTICLES),
            Drawing::of(settings).floats,
        )?;
        Ok((saved, dam::Log::read(checkpoint)?))
    }

    pub fn check(checkpoint: &Checkpoint) -> Result<(), String> {
        Self::read(checkpoint).map(drop)
    }

    /// For a scene that has just been made from the settings of a checkpoint that has passed the check.
    pub fn resume(mut self, checkpoint: &Checkpoint) -> Self {
        let (saved, dam_log) = Self::read(checkpoint).expect("it was checked");
        self.sim.resume(&saved);
        self.dam_log = dam_log;
        self
    }

    /// The dam break's front so far, as in [`dam::EXPERIMENT`].
    pub fn front(&self) -> Vec<DVec2> {
        self.dam_log.curve(&self.sim.figures().fronts)
    }

    /// The place in the tank, in metres, that lies under a point of the screen.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.framing().place(self.sim.size(), point)
    }

    /// The point of the screen that shows a place in the tank.
    pub fn point(&self, place: Vec2) -> Vec2 {
        self.framing().point(self.sim.size(), place)
    }

    fn framing(&self) -> Framing {
        Framing::new(&self.viewport)
    }

    /// m/s².
    fn gravity(&self) -> Vec2 {
        GRAVITY * gravity(&self.settings, self.sensed_gravity)
    }

    fn brushes(&mut self) -> Vec<Brush> {
        let (gravity, tank) = (self.gravity(), self.sim.size());
        let held = self.strokes.iter_mut().filter_map(Stroke::brush).filter_map(|brush| match brush.action {
            Action::Pour(_) if !tools::touches(brush.centre, tank, brush.radius) => None,
            Action::Pour(_) => {
                Some(Brush { velocity: tools::poured_velocity(brush.velocity, gravity), ..brush })
            }
            _ => Some(brush),
        });
        let fixed = self.drawing.fixtures.iter().map(|fixture| Brush {
            action: fixture.jet.map_or(Action::Drain, |jet| Action::Pour(jet.liquid)),
            centre: fixture.centre,
            radius: fixture.radius,
            velocity: fixture.jet.map_or(Vec2::ZERO, |jet| jet.velocity),
        });
        held.chain(fixed).collect()
    }

    fn rules(&self) -> Rules {
        Rules {
            gravity: self.gravity(),
            flip: self.settings.get(params::FLIP) as f32,
            restoration: self.settings.get(params::RESTORATION) as f32,
            drag: self.settings.get(params::DRAG) as f32,
            iterations: self.settings.get(params::ITERATIONS),
        }
    }

    /// Brings the kernels up to date with the drawing.
    fn furnish(&mut self) {
        self.sim.set_walls(&self.walls());
        self.sim.set_floats(&self.drawing.floats);
    }

    fn measure(&mut self) {
        self.furnish();
        self.sim.measure(&self.rules());
    }
}
