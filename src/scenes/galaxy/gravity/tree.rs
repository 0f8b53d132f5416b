//! Barnes-Hut gravity with quadrupoles. The builder supplies only splitting planes. The GPU moves them
//! along with the bodies. Before every evaluation it sorts the bodies between them and sums every node,
//! so nothing that affects the forces is ever stale.

use freefall_model::scenes::galaxy::physics::Physics;
use freefall_model::shared_struct;
use freefall_tree::{LEAVES_PER_CELL, Layout};
use glam::{UVec2, Vec3, Vec4};

use super::Wanted;
use super::mender::Mender;
use super::shapes::Shapes;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::host::Host;
use crate::scenes::galaxy::bodies::Bodies;
use crate::shaders::galaxy::tree::{prewalk, sort, split, sum, walk};

/// Enough to keep the cells' counts within about a fifth.
const SCOUTS_PER_CELL: u32 = 32;
/// A new shape is many steps old, and a pass finds a plane only to within a share of the way that it moves.
const PASSES_AFTER_SWAP: u32 = 2;

shared_struct! {
    /// See shaders/galaxy/tree/shape.wgsl.
    pub struct TreeLayout {
        pub cells: u32,
        pub scouts: u32,
        pub branches_at: u32,
        pub first_twigs: u32,
        pub first_leaves: u32,
        pub first_cell: u32,
        pub groups: u32,
    }
}

shared_struct! {
    /// See shaders/galaxy/tree/shape.wgsl.
    pub struct Node {
        centre: Vec3,
        mass: f32,
        spread: Vec3,
        radius: f32,
        skew: Vec3,
        link: u32,
    }
}

impl TreeLayout {
    fn for_bodies(count: u32) -> Self {
        let shape = Layout::for_bodies(count);
        Self {
            cells: shape.cells,
            scouts: (SCOUTS_PER_CELL * shape.cells).min(count),
            branches_at: shape.branches_at(),
            first_twigs: shape.families(),
            first_leaves: shape.families() + shape.cells,
            first_cell: 8 * (shape.families() + 9 * shape.cells),
            groups: count / 64 + shape.cells,
        }
    }
}

/// shaders/galaxy/tree/sort.wgsl, split.wgsl, sum.wgsl and judge.wgsl say what these hold.
struct Storage {
    layout: Uniform<TreeLayout>,
    arrivals: Buffer<u32>,
    tickets: Buffer<UVec2>,
    leaves: Buffer<UVec2>,
    cells: Buffer<UVec2>,
    queue: Buffer<Vec4>,
    sorted: Buffer<Vec4>,
    sorted_ids: Buffer<u32>,
    nodes: Buffer<Node>,
    groups: Buffer<[u32; 3]>,
    handovers: Buffer<[u32; 512]>,
    shape_before: Buffer<u32>,
}

impl Storage {
    fn new(gpu: &Gpu, count: u32) -> Self {
        let layout = TreeLayout::for_bodies(count);
        let (count, leaves) = (count as usize, (layout.cells * LEAVES_PER_CELL) as usize);
        Self {
            layout: Uniform::new(gpu, "tree layout", layout),
            arrivals: Buffer::new(gpu, "arrivals", layout.cells as usize),
            tickets: Buffer::new(gpu, "tickets", count),
            leaves: Buffer::new(gpu, "leaves", leaves),
            cells: Buffer::new(gpu, "cells", layout.cells as usize),
            queue: Buffer::new(gpu, "queue", count),
            sorted: Buffer::new(gpu, "sorted", count),
            sorted_ids: Buffer::new(gpu, "sorted ids", count),
            nodes: Buffer::new(gpu, "nodes", (layout.first_cell + layout.cells) as usize),
            groups: Buffer::new(gpu, "groups", layout.groups as usize),
            handovers: Buffer::new(gpu, "handovers", layout.cells as usize),
            shape_before: Buffer::new(gpu, "shape before", Layout { cells: layout.cells }.words() as usize),
        }
    }
}

pub struct Tree {
    /// The control for the energy tests: nodes keep the sums that they had when their shape arrived.
    pub sums_only_at_swaps: bool,
    pub shapes: Shapes,
    mender: Mender,
    find_cells: Kernel,
    count_cells: Kernel,
    enqueue: Kernel,
    split_cells: Kernel,
    gather: Kernel,
    sum_cells: Kernel,
    sum_crown: Kernel,
    prewalk: Kernel,
    walk: [Kernel; 2],
    storage: Storage,
}

impl Tree {
    pub fn new(host: &Host, physics: &Uniform<Physics>, bodies: &Bodies) -> Self {
        let gpu = host.gpu();
        let storage = Storage::new(gpu, bodies.count());
        let Storage { layout, arrivals, tickets, leaves, cells, queue, sorted, sorted_ids, .. } = &storage;
        let Storage { nodes, groups, handovers, .. } = &storage;
        let Bodies { positions, velocities, fields, .. } = bodies;
        let shapes = Shapes::new(host, physics, bodies);
        let (tree, shape) = (layout, &shapes.shape);

        let sort = sort::Bindings {
            physics,
            tree,
            forks: shape,
            positions,
            arrivals,
            tickets,
            cells,
            sorted,
            sorted_ids,
        };
        let split = split::Bindings { cells, sorted, queue, tickets, leaves, sorted_ids };
        let sum = sum::Bindings { tree, shape, sorted, leaves, cells, nodes, groups };
        let prewalk =
            prewalk::Bindings { physics, tree, nodes, sorted, sorted_ids, velocities, cells, handovers };
        let walk = walk::Bindings {
            physics,
            tree,
            nodes,
            sorted,
            sorted_ids,
            velocities,
            leaves,
            groups,
            handovers,
            fields,
        };
        Self {
            mender: Mender::new(gpu, physics, tree, bodies, shape),
            find_cells: sort.find_cells(gpu),
            count_cells: sort.count_cells(gpu),
            enqueue: sort.enqueue(gpu),
            split_cells: split.split_cells(gpu),
            gather: sort.gather(gpu),
            sum_cells: sum.sum_cells(gpu),
            sum_crown: sum.sum_crown(gpu),
            prewalk: prewalk.prewalk(gpu),
            walk: [walk.accelerate(gpu), walk.measure(gpu)],
            sums_only_at_swaps: false,
            shapes,
            storage,
        }
    }

    /// The shape, and the ids and positions as last sorted. A measurement sorts by planes of its own.
    pub fn sorting(&self) -> (&Buffer<u32>, &Buffer<u32>, &Buffer<Vec4>) {
        (&self.shapes.shape, &self.storage.sorted_ids, &self.storage.sorted)
    }

    pub fn has_shape(&self) -> bool {
        self.shapes.received > 0
    }

    pub fn swaps(&self) -> u64 {
        self.shapes.received.saturating_sub(1)
    }

    /// Call once at the start of each step, and before that until it [`Tree::has_shape`].
    pub fn update_shape(&mut self, recorder: &mut Recorder) {
        self.shapes.advance(recorder);
    }

    pub(super) fn evaluate(&mut self, recorder: &mut Recorder, wanted: Wanted) {
        let (bodies, layout) = (self.storage.sorted.len() as u32, *self.storage.layout.get());
        let is_swap = std::mem::take(&mut self.shapes.is_new);
        let sums = is_swap || !self.sums_only_at_swaps;
        if sums {
            // A measurement may be asked for at any time, and must leave the run as it was.
            let is_measurement = matches!(wanted, Wanted::WithPotential);
            recorder.stage("mend");
            if is_measurement {
                recorder.copy(&self.shapes.shape, &self.storage.shape_before);
            }
            for _ in 0..if is_swap { PASSES_AFTER_SWAP } else { 1 } {
                self.mender.mend(recorder, self.shapes.depth);
            }
            recorder.stage("bin");
            recorder.run(&self.find_cells, bodies);
            if is_measurement {
                recorder.copy(&self.storage.shape_before, &self.shapes.shape);
            }
            recorder.run(&self.count_cells, layout.cells);
            recorder.run(&self.enqueue, bodies);
            recorder.stage("split");
            recorder.dispatch(&self.split_cells, layout.cells);
        }
        recorder.stage("gather");
        recorder.run(&self.gather, bodies);
        if sums {
            recorder.stage("sum");
            recorder.dispatch(&self.sum_cells, layout.cells);
            recorder.dispatch(&self.sum_crown, layout.first_twigs);
        }
        recorder.stage("prewalk");
        recorder.dispatch(&self.prewalk, layout.cells);
        recorder.stage("walk");
        recorder.dispatch(&self.walk[wanted as usize], layout.groups);
    }
}
