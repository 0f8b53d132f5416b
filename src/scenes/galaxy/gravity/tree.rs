//! Barnes-Hut gravity with quadrupoles. The builder supplies only splitting planes. Before every
//! evaluation the GPU sorts the bodies between them and sums every node, so nothing that affects
//! the forces is ever stale.

use freefall_model::shared_struct;
use freefall_tree::{LEAVES_PER_CELL, Layout};
use glam::{UVec2, Vec3, Vec4};

use super::Wanted;
use super::shapes::Shapes;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::host::Host;
use crate::scenes::galaxy::bodies::Bodies;
use crate::scenes::galaxy::physics::Physics;
use crate::shaders::galaxy::tree::{sort, sum, walk};

shared_struct! {
    /// See shaders/galaxy/tree/shape.wgsl.
    pub struct TreeLayout {
        pub cells: u32,
        pub cells_at: u32,
        pub branches_at: u32,
        pub first_twigs: u32,
        pub first_leaves: u32,
        pub first_cell: u32,
        pub groups: u32,
        pub sample_size: u32,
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
            cells_at: shape.cells_at(),
            branches_at: shape.branches_at(),
            first_twigs: shape.families(),
            first_leaves: shape.families() + shape.cells,
            first_cell: 8 * (shape.families() + 9 * shape.cells),
            groups: count / 64 + shape.cells,
            sample_size: Layout::sample_size(count),
        }
    }
}

/// shaders/galaxy/tree/sort.wgsl and sum.wgsl say what these hold.
struct Storage {
    layout: Uniform<TreeLayout>,
    arrivals: Buffer<u32>,
    tickets: Buffer<UVec2>,
    leaves: Buffer<UVec2>,
    cells: Buffer<UVec2>,
    queue: Buffer<UVec2>,
    sorted: Buffer<Vec4>,
    sorted_ids: Buffer<u32>,
    nodes: Buffer<Node>,
    groups: Buffer<UVec2>,
}

impl Storage {
    fn new(gpu: &Gpu, count: u32) -> Self {
        let layout = TreeLayout::for_bodies(count);
        let (count, leaves) = (count as usize, (layout.cells * LEAVES_PER_CELL) as usize);
        Self {
            layout: Uniform::new(gpu, "tree layout", layout),
            arrivals: Buffer::new(gpu, "arrivals", leaves),
            tickets: Buffer::new(gpu, "tickets", count),
            leaves: Buffer::new(gpu, "leaves", leaves),
            cells: Buffer::new(gpu, "cells", layout.cells as usize),
            queue: Buffer::new(gpu, "queue", count),
            sorted: Buffer::new(gpu, "sorted", count),
            sorted_ids: Buffer::new(gpu, "sorted ids", count),
            nodes: Buffer::new(gpu, "nodes", (layout.first_cell + layout.cells) as usize),
            groups: Buffer::new(gpu, "groups", layout.groups as usize),
        }
    }
}

pub struct Tree {
    /// The control for the energy tests: nodes keep the sums that they had when their shape arrived.
    pub sums_only_at_swaps: bool,
    pub shapes: Shapes,
    shapes_summed: u64,
    find_leaves: Kernel,
    count_leaves: Kernel,
    count_cells: Kernel,
    enqueue: Kernel,
    gather: Kernel,
    sum_cells: Kernel,
    sum_crown: Kernel,
    walk: [Kernel; 2],
    storage: Storage,
}

impl Tree {
    pub fn new(host: &Host, physics: &Uniform<Physics>, bodies: &Bodies) -> Self {
        let gpu = host.gpu();
        let storage = Storage::new(gpu, bodies.count());
        let Storage { layout, arrivals, tickets, leaves, cells, queue, sorted, sorted_ids, nodes, groups } =
            &storage;
        let Bodies { positions, velocities, fields, .. } = bodies;
        let shapes = Shapes::new(host, physics, layout, bodies);
        let (tree, shape) = (layout, &shapes.shape);

        let sort = sort::Bindings {
            physics,
            tree,
            shape,
            positions,
            arrivals,
            tickets,
            leaves,
            cells,
            queue,
            sorted,
            sorted_ids,
        };
        let sum = sum::Bindings { tree, shape, sorted, leaves, cells, nodes, groups };
        let walk =
            walk::Bindings { physics, tree, nodes, leaves, groups, sorted, sorted_ids, velocities, fields };
        Self {
            find_leaves: sort.find_leaves(gpu),
            count_leaves: sort.count_leaves(gpu),
            count_cells: sort.count_cells(gpu),
            enqueue: sort.enqueue(gpu),
            gather: sort.gather(gpu),
            sum_cells: sum.sum_cells(gpu),
            sum_crown: sum.sum_crown(gpu),
            walk: [walk.accelerate(gpu), walk.measure(gpu)],
            sums_only_at_swaps: false,
            shapes,
            shapes_summed: 0,
            storage,
        }
    }

    /// The shape, and the ids and positions that the last evaluation sorted into it.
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
        let is_swap =
            std::mem::replace(&mut self.shapes_summed, self.shapes.received) != self.shapes.received;
        let sums = is_swap || !self.sums_only_at_swaps;
        if sums {
            recorder.stage("bin");
            recorder.run(&self.find_leaves, bodies);
            recorder.dispatch(&self.count_leaves, layout.cells);
            recorder.run(&self.count_cells, layout.cells);
            recorder.run(&self.enqueue, bodies);
        }
        recorder.stage("gather");
        recorder.run(&self.gather, bodies);
        if sums {
            recorder.stage("sum");
            recorder.dispatch(&self.sum_cells, layout.cells);
            recorder.dispatch(&self.sum_crown, layout.first_twigs);
        }
        recorder.stage("walk");
        recorder.dispatch(&self.walk[wanted as usize], layout.groups);
    }
}
