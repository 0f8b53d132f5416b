//! What a checkpoint holds of a galaxy. docs/runs.md gives the layout, which files rely on.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec4};

use super::Galaxy;
use super::bodies::Life;
use super::energy::Ledger;
use super::gas::InitialGas;
use super::gravity::{Method, ShapeProgress};
use super::halo::Halo;
use super::models::{Framing, InitialConditions};
use super::params::{self, has_gas, has_halo};
use super::scenario::{self, Scenario};
use super::simulation::Simulation;
use crate::checkpoint::{Capture, Checkpoint, Tag, require};
use crate::render::camera::Pose;
use crate::scene::{Host, Resume, Scene};

const CONSTANTS: Tag = *b"GLXY";
const POSITIONS: Tag = *b"POSN";
const VELOCITIES: Tag = *b"VELO";
const LIVES: Tag = *b"LIFE";
const HALOES: Tag = *b"HALO";
const LEDGER: Tag = *b"LDGR";
const HISTORY: Tag = *b"HIST";
const TREE: Tag = *b"TREE";
const SHAPE: Tag = *b"SHAP";
const SAMPLE: Tag = *b"SMPL";

pub const RESUME: Resume = Resume { check: |checkpoint| Saved::read(checkpoint).map(drop), create };

/// What the start fixed, and a link cannot say of a loaded file.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Constants {
    total_mass: f64,
    /// Solar masses. 0 where there is no gas.
    star_mass: f64,
    /// The camera's home: turn, elevation, span and target.
    pose: [f64; 6],
    extent: f64,
    speed: f64,
    visible: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    time: f64,
    ledger: Ledger,
}

pub struct SavedTree<'a> {
    pub progress: ShapeProgress,
    pub shape: &'a [u8],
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
    haloes: Vec<Halo>,
    constants: Constants,
}

pub(super) fn save(Galaxy { simulation, view, .. }: &Galaxy, capture: &mut Capture) {
    let Simulation { bodies, haloes, energy, solver, .. } = simulation;
    let Framing { pose: Pose { turn, elevation, span, target }, extent, speed, visible } = view.framing;
    let constants = Constants {
        total_mass: simulation.total_mass(),
        star_mass: simulation.star_mass,
        pose: [turn, elevation, span, target.x, target.y, target.z],
        extent,
        speed,
        visible: visible.into(),
    };
    capture.add(CONSTANTS, &[constants]);
    capture.add_buffer(POSITIONS, &bodies.positions);
    capture.add_buffer(VELOCITIES, &bodies.velocities);
    capture.add_buffer(LIVES, &bodies.lives);
    capture.add_buffer(HALOES, haloes);
    capture.add_buffer(LEDGER, &energy.ledger);
    capture.add(
        HISTORY,
        &energy.history.iter().map(|&(time, ledger)| Record { time, ledger }).collect::<Vec<_>>(),
    );
    if let Some(shapes) = solver.shapes() {
        let progress = shapes.progress();
        capture.add(TREE, &[progress]);
        capture.add_buffer(SHAPE, &shapes.shape);
        capture.add_start_of(
            SAMPLE,
            &shapes.sample,
            if progress.has_sample() { shapes.sample.len() } else { 0 },
        );
    }
}

impl<'a> Saved<'a> {
    fn read(checkpoint: &'a Checkpoint) -> Result<Self, String> {
        let settings = &checkpoint.settings;
        let count = scenario::count(settings);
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
        let members = Scenario::of(settings).map_or(1, |scenario| scenario.members.len());
        require(haloes.len() == if has_halo(settings) { members } else { 0 }, HALOES)?;
        let history: Vec<Record> = checkpoint.array(HISTORY)?;
        let follows = |earlier: &Record, later: &Record| {
            let counts = |record: &Record| (record.ledger.stars_formed, record.ledger.explosions);
            let (before, after) = (counts(earlier), counts(later));
            earlier.time <= later.time && before.0 <= after.0 && before.1 <= after.1
        };
        require(history.is_sorted_by(follows), HISTORY)?;

        Ok(Self {
            steps: checkpoint.steps,
            time: checkpoint.time,
            positions: checkpoint.section::<Vec4>(POSITIONS, each_body)?,
            velocities: checkpoint.section::<Vec4>(VELOCITIES, each_body)?,
            ledger: checkpoint.value(LEDGER)?,
            history: history.iter().map(|record| (record.time, record.ledger)).collect(),
            tree: (Method::of(settings) == Method::Tree)
                .then(|| SavedTree::read(checkpoint, count))
                .transpose()?,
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
        let sampled = if progress.has_sample() { freefall_tree::Layout::sample_size(count) } else { 0 };
        Ok(Self {
            progress,
            shape: checkpoint.section::<u32>(SHAPE, Some(layout.words() as usize))?,
            sample: checkpoint.section::<Vec4>(SAMPLE, Some(sampled as usize))?,
        })
    }
}

fn create(host: &Host, checkpoint: &Checkpoint) -> Box<dyn Scene> {
    let (saved, settings) = (Saved::read(checkpoint).expect("it was checked"), &checkpoint.settings);
    let Constants { total_mass, star_mass, pose: [turn, elevation, span, x, y, z], extent, speed, visible } =
        saved.constants;
    let pose = Pose { turn, elevation, span, target: DVec3::new(x, y, z) };
    let initial = InitialConditions {
        count: scenario::count(settings),
        total_mass,
        body: Box::new(|_| unreachable!("restoring takes the place of seeding")),
        haloes: saved.haloes.clone(),
        gas: has_gas(settings).then(|| InitialGas { share: settings.get(params::GAS), body_mass: star_mass }),
        framing: Framing { pose, extent, speed, visible: visible as u32 },
    };
    let mut galaxy = Galaxy::new(host, settings, initial);
    galaxy.simulation.restore(&saved);
    Box::new(galaxy)
}
