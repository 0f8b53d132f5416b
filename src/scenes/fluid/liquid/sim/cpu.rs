//! The liquid's kernels as orders to the CPU's solver.

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

use bytemuck::{cast_slice, pod_collect_to_vec};
use freefall_cpu::liquid::{Liquid, Order};
use freefall_model::checkpoint::Capture;
use freefall_model::scenes::fluid::liquid::{
    Floater, FloaterOutline, Kernels, LiquidBrush, LiquidParticle, LiquidStep, Measurement, Plan, Saved,
    Simulation, WallPiece, sections,
};
use freefall_model::scenes::fluid::tank::Tank;
use glam::UVec2;

use crate::cpu::Remote;
use crate::host::Host;

/// Filled once the orders before it are done.
type Snapshot = Rc<OnceCell<Vec<LiquidParticle>>>;

pub struct OnCpu {
    pub remote: Remote<Liquid>,
    /// Changes whenever a new state has come.
    pub revision: u64,
    /// The number of the measurement that is on its way.
    awaited: Option<u32>,
    has_floaters: bool,
}

impl OnCpu {
    pub fn of(sim: &Simulation) -> &Self {
        sim.kernels().expect("the liquid is on the CPU")
    }

    pub fn start(host: &Host, tank: &Tank, count: u32, seed: u32) -> Simulation {
        Simulation::new(tank, count, seed, |size, _| {
            Box::new(Self {
                remote: Remote::new(host, "liquid", Liquid::new(size)),
                revision: 0,
                awaited: None,
                has_floaters: false,
            })
        })
    }
}

impl Kernels for OnCpu {
    fn is_ready(&self) -> bool {
        true
    }

    fn room(&self) -> u32 {
        self.remote.room()
    }

    fn pending(&self) -> u32 {
        self.remote.pending() as u32
    }

    fn place(&mut self, first: u32, particles: Vec<LiquidParticle>) {
        self.remote.order(Order::Place { first, particles });
    }

    fn resize(&mut self, size: UVec2) {
        self.remote.order(Order::Resize(size));
    }

    fn carve(&mut self, pieces: Vec<WallPiece>, pocket_sums: Vec<[i32; 4]>) {
        self.remote.order(Order::Carve { pieces, pocket_sums });
    }

    fn launch(&mut self, floaters: &[Floater], outlines: &[FloaterOutline], origins: &[Option<usize>]) {
        self.has_floaters = !floaters.is_empty();
        self.remote.order(Order::Launch {
            floaters: floaters.into(),
            outlines: outlines.into(),
            origins: origins.into(),
        });
    }

    fn step(&mut self, plan: Plan) {
        self.remote.order(Order::Step(plan));
    }

    fn dab(&mut self, brush: LiquidBrush, _: u32) {
        self.remote.order(Order::Dab(brush));
    }

    fn measure(&mut self, tank: LiquidStep) -> bool {
        if self.awaited.is_some() {
            return false;
        }
        self.awaited = Some(self.remote.state().measurements + 1);
        self.remote.order(Order::Measure(tank));
        true
    }

    fn collect(&mut self) -> Option<Measurement> {
        self.revision += u64::from(self.remote.poll());
        let state = self.remote.state();
        self.awaited.take_if(|number| *number == state.measurements)?;
        Some(Measurement { floaters: state.floaters.clone(), ..state.measurement.clone() })
    }

    fn snapshot(&self, _: u32) -> Box<dyn Any> {
        let snapshot = Snapshot::default();
        let delivery = snapshot.clone();
        self.remote.then(move |state| _ = delivery.set(state.particles.clone()));
        Box::new(snapshot)
    }

    fn restore(&mut self, snapshot: &dyn Any) {
        let snapshot = snapshot.downcast_ref::<Snapshot>().expect("these kernels took it").clone();
        self.remote.order_late(move || Order::Restore(snapshot.get().expect("it was taken earlier").clone()));
    }

    fn save(&self, capture: &mut Capture, _: u32) {
        self.remote.capture(capture, sections::PARTICLES, |state| cast_slice(&state.particles).to_vec());
        self.remote.capture(capture, sections::PRESSURE, |state| cast_slice(&state.solution).to_vec());
        self.remote.capture(capture, sections::POCKETS, |state| cast_slice(&state.pocket_sums()).to_vec());
        self.remote.capture(capture, sections::FRONT, |state| cast_slice(&state.fronts).to_vec());
        if self.has_floaters {
            self.remote.capture(capture, sections::FLOATERS, |state| cast_slice(&state.floaters).to_vec());
        }
    }

    fn resume(&mut self, saved: &Saved) {
        self.place(0, pod_collect_to_vec(&saved.particles));
        let (solution, fronts) = (pod_collect_to_vec(saved.pressure), pod_collect_to_vec(saved.fronts));
        self.remote.order(Order::Resume { solution, fronts });
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn particles(&self) -> Vec<LiquidParticle> {
        self.remote.state().particles.clone()
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn solution(&self) -> Vec<glam::Vec2> {
        self.remote.state().solution.clone()
    }
}
