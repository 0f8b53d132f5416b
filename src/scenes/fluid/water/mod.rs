//! Water in three dimensions, with things that float in it. It runs only on the GPU.

pub(super) mod checks;
mod hands;
mod picture;
mod scene;
pub mod sim;

use freefall_model::camera::{Camera, Pose};
use freefall_model::checkpoint::{Checkpoint, Tag};
use freefall_model::scenes::fluid::cursor::Cursor;
use freefall_model::scenes::fluid::substance::GRAVITY;
use freefall_model::scenes::fluid::tools::Tool;
use freefall_model::scenes::fluid::water::scale::Scale;
use freefall_model::scenes::fluid::water::sight::{self, Sight};
use freefall_model::scenes::fluid::water::tank::Tank;
use freefall_model::scenes::fluid::water::things::{self, Thing};
use freefall_model::scenes::fluid::{gravity, params};
use freefall_model::settings::{Settings, common};
use glam::{Vec2, Vec3};

use self::hands::Stroke;
use self::picture::Picture;
use self::sim::{Rules, Saved, Simulation};
use super::history::History;
use crate::host::Host;

const DISTURBED: Tag = *b"DSTB";

pub struct Water {
    pub sim: Simulation,
    /// Gravity from a tilted device, which overrides the dial.
    pub sensed_gravity: Option<Vec2>,
    /// Overrides the link's tool.
    picked_tool: Option<Tool>,
    settings: Settings,
    camera: Camera,
    /// The pointers that turn the camera.
    camera_pointers: Vec<i32>,
    strokes: Vec<Stroke>,
    cursor: Cursor,
    /// The latest pointer, and the radius in CSS pixels of the ring around it.
    ring: Option<(Vec2, f32)>,
    history: History<Vec<Thing>>,
    picture: Option<Picture>,
    is_ready: bool,
    /// As in the model's `Status`.
    is_disturbed: bool,
    has_said_full: bool,
    notices: Vec<String>,
}

fn things_of(settings: &Settings) -> Vec<Thing> {
    things::parse(&settings.get(params::SOLIDS)).expect("settings hold valid documents")
}

impl Water {
    pub fn new(host: &Host, settings: &Settings) -> Self {
        let (count, seed) = (settings.get(params::PARTICLES), settings.get(common::SEED));
        let mut sim = Simulation::new(host.gpu(), Tank::of_preset(settings.preset_key()), count, seed);
        sim.set_things(things_of(settings));
        let length = f64::from(sim.tank.size.x);
        let mut water = Self {
            sim,
            sensed_gravity: None,
            picked_tool: None,
            settings: settings.clone(),
            camera: Camera::new(Pose::facing(0.0, length), 0.1 * length..=4.0 * length),
            camera_pointers: Vec::new(),
            strokes: Vec::new(),
            cursor: Cursor::default(),
            ring: None,
            history: History::default(),
            picture: None,
            is_ready: false,
            is_disturbed: false,
            has_said_full: false,
            notices: Vec::new(),
        };
        water.camera.home = sight::home(water.sim.tank.size, water.sim.tank.turn, &water.camera.viewport);
        water.open_camera(settings);
        water
    }

    fn open_camera(&mut self, settings: &Settings) {
        self.camera
            .jump_to(Pose::parse(&settings.get(params::CAMERA)).ok().flatten().unwrap_or(self.camera.home));
    }

    fn read(checkpoint: &Checkpoint) -> Result<(Saved<'_>, bool), String> {
        let settings = &checkpoint.settings;
        let (scale, tank) =
            Scale::new(Tank::of_preset(settings.preset_key()), settings.get(params::PARTICLES));
        let saved = Saved::read(checkpoint, &scale, tank.blocks.len() + things_of(settings).len())?;
        Ok((saved, checkpoint.value::<u32>(DISTURBED)? != 0))
    }

    pub fn check(checkpoint: &Checkpoint) -> Result<(), String> {
        Self::read(checkpoint).map(drop)
    }

    /// For a checkpoint that has passed the check.
    pub fn resume(host: &Host, checkpoint: &Checkpoint) -> Self {
        let (saved, is_disturbed) = Self::read(checkpoint).expect("it was checked");
        let mut water = Self { is_disturbed, ..Self::new(host, &checkpoint.settings) };
        water.sim.resume(&saved);
        water
    }

    pub fn sight(&self) -> Sight {
        Sight::new(&self.camera.lens(), self.sim.tank.size)
    }

    /// m/s². The dial tips the tank along its length. A device tips it sideways as it is seen, however it is held.
    fn gravity(&self) -> Vec3 {
        let Some(sensed) = self.sensed_gravity else {
            return GRAVITY * gravity(&self.settings, None).extend(0.0);
        };
        let down = Vec3::NEG_Y * (1.0 - sensed.x * sensed.x).max(0.0).sqrt();
        (sensed.x * self.sight().axes.x_axis + down) * GRAVITY * self.settings.get(params::GRAVITY) as f32
    }

    fn rules(&self) -> Rules {
        Rules {
            gravity: self.gravity(),
            flip: self.settings.get(params::FLIP) as f32,
            restoration: self.settings.get(params::RESTORATION) as f32,
            iterations: self.settings.get(params::ITERATIONS),
            held: self.held(),
        }
    }
}
