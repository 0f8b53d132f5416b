//! What a checkpoint holds of a galaxy. docs/runs.md gives the layout, which files rely on.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec4};

use super::body::Life;
use super::halo::Halo;
use super::ledger::Ledger;
use super::method::Method;
use super::models::{Framing, InitialConditions, InitialGas, gas_share};
use super::params::has_gas;
use super::run::Run;
use crate::camera::Pose;
use crate::checkpoint::{Checkpoint, Tag, require};
use crate::scenes::galaxy::params;
use crate::settings::Settings;

pub const CONSTANTS: Tag = *b"GLXY";
pub const POSITIONS: Tag = *b"POSN";
pub const VELOCITIES: Tag = *b"VELO";
pub const LIVES: Tag = *b"LIFE";
pub const HALOES: Tag = *b"HALO";
pub const LEDGER: Tag = *b"LDGR";
pub const HISTORY: Tag = *b"HIST";
pub const TREE: Tag = *b"TREE";
pub const SHAPE: Tag = *b"SHAP";
pub const SAMPLE: Tag = *b"SMPL";
/// All empty in a run that has no shape to save.
pub const TREE_SECTIONS: [Tag; 3] = [TREE, SHAPE, SAMPLE];

/// The GPU mends a shape for far longer than this, so an earlier shape would only cost battery.
pub const STEPS_OF_REST: u32 = 8;

/// Where a checkpoint found the round of sampling, building and resting.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct ShapeProgress {
    pub received: u64,
    /// 0 while resting, 1 while sampling and 2 while building.
    pub phase: u32,
    pub steps: u32,
}

impl ShapeProgress {
    pub fn is_valid(self) -> bool {
        (1..1 << 53).contains(&self.received)
            && self.phase <= 2
            && (self.phase > 0 || self.steps <= STEPS_OF_REST)
    }

    pub fn has_sample(self) -> bool {
        self.phase > 0
    }
}

/// What the start fixed, and a link cannot say of a loaded file.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Constants {
    pub total_mass: f64,
    /// Solar masses. 0 where there is no gas.
    pub star_mass: f64,
    /// The camera's home: turn, elevation, span and target.
    pub pose: [f64; 6],
    pub extent: f64,
    pub speed: f64,
    pub visible: f64,
}

impl Constants {
    pub fn of(run: &Run, framing: Framing) -> Self {
        let Framing { pose: Pose { turn, elevation, span, target }, extent, speed, visible } = framing;
        Self {
            total_mass: run.total_mass,
            star_mass: run.star_mass,
            pose: [turn, elevation, span, target.x, target.y, target.z],
            extent,
            speed,
            visible: visible.into(),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Record {
    pub time: f64,
    pub ledger: Ledger,
}

impl Record {
    pub fn of(history: &[(f64, Ledger)]) -> Vec<Self> {
        history.iter().map(|&(time, ledger)| Self { time, ledger }).collect()
    }
}

pub struct SavedTree<'a> {
    pub progress: ShapeProgress,
    pub shape: Vec<u32>,
    /// Empty unless a shape was on its way.
    pub sample: &'a [u8],
}

/// A checkpoint whose sections suit each other.
pub struct Saved<'a> {
    pub steps: u64,
    pub time: f64,
    pub positions: &'a [u8],
    pub velocities: &'a [u8],
    pub lives: &'a [u8],
    pub ledger: Ledger,
    pub history: Vec<(f64, Ledger)>,
    pub tree: Option<SavedTree<'a>>,
    pub haloes: Vec<Halo>,
    pub constants: Constants,
}

impl<'a> Saved<'a> {
    /// All but the bodies, which are restored as they are.
    pub fn initial_conditions(&self, settings: &Settings) -> InitialConditions {
        let Constants {
            total_mass,
            star_mass,
            pose: [turn, elevation, span, x, y, z],
            extent,
            speed,
            visible,
        } = self.constants;
        let pose = Pose { turn, elevation, span, target: DVec3::new(x, y, z) };
        InitialConditions {
            count: params::count(settings),
            total_mass,
            body: Box::new(|_| unreachable!("restoring takes the place of seeding")),
            haloes: self.haloes.clone(),
            gas: has_gas(settings).then(|| InitialGas { share: gas_share(settings), body_mass: star_mass }),
            framing: Framing { pose, extent, speed, visible: visible as u32 },
        }
    }

    pub fn read(checkpoint: &'a Checkpoint) -> Result<Self, String> {
        let settings = &checkpoint.settings;
        let count = params::count(settings);
        let each_body = Some(count as usize);

        let constants: Constants = checkpoint.value(CONSTANTS)?;
        let Constants { total_mass, star_mass, pose, extent, speed, visible } = constants;
        let is_sane = |figure: &f64| figure.abs() < 1e30;
        let are_sizes = [total_mass, pose[2], extent, speed].iter().all(|size| is_sane(size) && *size > 0.0);
        let is_gas_right = is_sane(&star_mass) && (star_mass > 0.0) == has_gas(settings);
        let is_count = (1.0..=count.into()).contains(&visible);
        require(are_sizes && is_gas_right && is_count && pose.iter().all(is_sane), CONSTANTS)?;

        let lives = checkpoint.section::<Life>(LIVES, each_body)?;
        let has_kind = |life: &[u8]| bytemuck::pod_read_unaligned::<Life>(life).has_kind();
        require(lives.chunks(size_of::<Life>()).all(has_kind), LIVES)?;
        let haloes: Vec<Halo> = checkpoint.array(HALOES)?;
        require(haloes.len() == params::haloes(settings), HALOES)?;
        let history: Vec<Record> = checkpoint.array(HISTORY)?;
        let follows = |earlier: &Record, later: &Record| {
            let counts = |record: &Record| (record.ledger.stars_formed, record.ledger.explosions);
            let (before, after) = (counts(earlier), counts(later));
            earlier.time <= later.time && before.0 <= after.0 && before.1 <= after.1
        };
        require(history.is_sorted_by(follows), HISTORY)?;
        let is_empty = |tag| checkpoint.section::<u8>(tag, Some(0)).is_ok();
        let has_shape = Method::of(settings) == Method::Tree && !TREE_SECTIONS.into_iter().all(is_empty);

        Ok(Self {
            steps: checkpoint.steps,
            time: checkpoint.time,
            positions: checkpoint.section::<Vec4>(POSITIONS, each_body)?,
            velocities: checkpoint.section::<Vec4>(VELOCITIES, each_body)?,
            ledger: checkpoint.value(LEDGER)?,
            history: history.iter().map(|record| (record.time, record.ledger)).collect(),
            tree: has_shape.then(|| SavedTree::read(checkpoint, count)).transpose()?,
            lives,
            haloes,
            constants,
        })
    }
}

impl<'a> SavedTree<'a> {
    fn read(checkpoint: &'a Checkpoint, count: u32) -> Result<Self, String> {
        let (progress, layout): (ShapeProgress, _) =
            (checkpoint.value(TREE)?, freefall_tree::Layout::for_bodies(count));
        require(progress.is_valid(), TREE)?;
        let shape = checkpoint.array(SHAPE)?;
        require(freefall_tree::is_sound(&shape, layout), SHAPE)?;
        let sampled = if progress.has_sample() { freefall_tree::Layout::sample_size(count) } else { 0 };
        Ok(Self { progress, shape, sample: checkpoint.section::<Vec4>(SAMPLE, Some(sampled as usize))? })
    }
}
