//! The bodies' own gravity, by all pairs or by tree.

mod mender;
mod shapes;
mod tree;

use freefall_model::scenes::galaxy::method::Method;
use freefall_model::scenes::galaxy::physics::Physics;
use freefall_model::scenes::galaxy::rules::Rules;
pub use shapes::Shapes;
pub use tree::{Node, Tree, TreeLayout};

use super::bodies::Bodies;
use crate::gpu::{Kernel, Recorder, Uniform};
use crate::host::Host;
use crate::shaders::galaxy::direct;

/// See shaders/galaxy/direct.wgsl.
const BODIES_PER_DIRECT_THREAD: u32 = 4;

/// What an evaluation writes into the bodies' fields. Each solver has a kernel for each.
#[derive(Clone, Copy)]
pub enum Wanted {
    Acceleration,
    WithPotential,
}

pub enum Solver {
    Direct { kernels: [Kernel; 2], threads: u32 },
    Tree(Box<Tree>),
}

impl Solver {
    pub fn new(host: &Host, rules: &Rules, physics: &Uniform<Physics>, bodies: &Bodies) -> Self {
        if rules.method == Method::Tree {
            return Solver::Tree(Box::new(Tree::new(host, physics, bodies)));
        }
        let direct = direct::Bindings { physics, positions: &bodies.positions, fields: &bodies.fields };
        Solver::Direct {
            kernels: [direct.accelerate(host.gpu()), direct.measure(host.gpu())],
            threads: bodies.count().div_ceil(BODIES_PER_DIRECT_THREAD),
        }
    }

    pub fn tree(&mut self) -> Option<&mut Tree> {
        match self {
            Solver::Direct { .. } => None,
            Solver::Tree(tree) => Some(tree),
        }
    }

    pub fn shapes(&self) -> Option<&Shapes> {
        match self {
            Solver::Direct { .. } => None,
            Solver::Tree(tree) => Some(&tree.shapes),
        }
    }

    pub fn swaps(&self) -> u64 {
        match self {
            Solver::Direct { .. } => 0,
            Solver::Tree(tree) => tree.swaps(),
        }
    }

    pub fn evaluate(&mut self, recorder: &mut Recorder, wanted: Wanted) {
        match self {
            Solver::Direct { kernels, threads } => {
                recorder.stage("pairs");
                recorder.run(&kernels[wanted as usize], *threads);
            }
            Solver::Tree(tree) => tree.evaluate(recorder, wanted),
        }
    }
}
