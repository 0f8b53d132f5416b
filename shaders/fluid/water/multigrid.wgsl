// One symmetric V-cycle, as in fluid/liquid/multigrid. A coarse cell is a block of 2 × 2 × 2 fine ones.

#import common/dispatch
#import fluid/water/pull

struct WaterLevel {
    size: vec3u,
    // The index of its first cell, past the border.
    origin: u32,
}

@group(0) @binding(0) var<uniform> levels: array<WaterLevel, 12>;
// The level to work on, and the last level, which has one cell.
@group(0) @binding(1) var<uniform> depths: vec2u;
@group(0) @binding(2) var<storage, read_write> rows: array<WaterRow>;
@group(0) @binding(3) var<storage, read_write> residuals: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> corrections: array<vec2f>;

const RED = 0u;
const BLACK = 1u;

const COARSEN = 0u;
const PRESMOOTH = 1u;
const RESTRICT = 2u;
const PROLONG = 3u;
const POSTSMOOTH = 4u;

struct Block {
    first: u32,
    strides: vec3u,
    parent: u32,
    parent_strides: vec3u,
}

// One of a block's four cells of a colour.
fn member(colour: u32, number: u32) -> vec3u {
    return vec3u((number + (number >> 1u) + colour) & 1u, number & 1u, number >> 1u);
}

fn cell_of(block: Block, offset: vec3u) -> u32 {
    return block.first + dot(offset, block.strides);
}

// Sums alone would make a coarse level twice too stiff for smooth errors.
fn coarsen_block(block: Block) {
    var low = vec3f(0.0);
    var high = vec3f(0.0);
    var leak = 0.0;
    for (var corner = 0u; corner < 8u; corner++) {
        let row = rows[cell_of(block, corner_of(corner))];
        low += row.low * vec3f(1u - corner_of(corner));
        high += row.high * vec3f(corner_of(corner));
        leak += row.leak;
    }
    rows[block.parent] = water_row(0.5 * low, 0.5 * high, 0.5 * leak);
}

// The cycle starts from zero, so the first red values are not worth storing.
fn first_red(cell: u32) -> vec2f {
    return residuals[cell] * rows[cell].inverse;
}

fn first_reds(cells: vec3u) -> mat3x2f {
    return mat3x2f(first_red(cells.x), first_red(cells.y), first_red(cells.z));
}

fn presmooth_cell(cell: u32, strides: vec3u) {
    let row = rows[cell];
    let pull = first_reds(cell - strides) * row.low + first_reds(cell + strides) * row.high;
    corrections[cell] = (residuals[cell] + pull) * row.inverse;
}

// Smooths a black cell as if the red ones had taken their parents' corrections.
fn prolong_cell(block: Block, offset: vec3u) {
    let cell = cell_of(block, offset);
    let row = rows[cell];
    let is_high = offset == vec3u(1u);
    let others = select(block.parent - block.parent_strides, block.parent + block.parent_strides, is_high);
    let outer = mat3x2f(corrections[others.x], corrections[others.y], corrections[others.z]);
    let inner = sum_of(select(row.high, row.low, is_high)) * corrections[block.parent];
    corrections[cell] += row.inverse * (inner + outer * select(row.low, row.high, is_high));
}

// Does one task for one block of a level.
fn work(task: u32, depth: u32, number: u32) {
    let fine = levels[depth];
    let coarse = levels[depth + 1u];
    let place = unfolded(number, coarse.size);
    if place.z >= coarse.size.z {
        return;
    }
    let strides = strides_of(fine.size);
    let parent_strides = strides_of(coarse.size);
    let block = Block(fine.origin + 2u * dot(place, strides), strides, coarse.origin + dot(place, parent_strides), parent_strides);
    if task == COARSEN {
        coarsen_block(block);
        return;
    }
    if rows[block.parent].inverse == 0.0 {
        return;
    }
    // Only red cells have a residual left.
    var residual = vec2f(0.0);
    for (var each = 0u; each < 4u; each++) {
        let red = cell_of(block, member(RED, each));
        switch task {
            case PRESMOOTH: { presmooth_cell(cell_of(block, member(BLACK, each)), strides); }
            case RESTRICT: { residual += pull_of_neighbours(rows[red], red, strides); }
            case PROLONG: { prolong_cell(block, member(BLACK, each)); }
            default: { corrections[red] = (residuals[red] + pull_of_neighbours(rows[red], red, strides)) * rows[red].inverse; }
        }
    }
    if task == RESTRICT {
        residuals[block.parent] = residual;
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn coarsen(thread: Thread) {
    work(COARSEN, depths.x, thread_index(thread));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn presmooth(thread: Thread) {
    work(PRESMOOTH, depths.x, thread_index(thread));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn restrict_residual(thread: Thread) {
    work(RESTRICT, depths.x, thread_index(thread));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn prolong(thread: Thread) {
    work(PROLONG, depths.x, thread_index(thread));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn postsmooth(thread: Thread) {
    work(POSTSMOOTH, depths.x, thread_index(thread));
}

// The small levels cost less than a dispatch each, so one workgroup takes them all.
fn work_through(task: u32, depth: u32, lane: u32) {
    let size = levels[depth + 1u].size;
    for (var number = lane; number < size.x * size.y * size.z; number += WORKGROUP_SIZE) {
        work(task, depth, number);
    }
    storageBarrier();
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn coarsen_tail(@builtin(local_invocation_index) lane: u32) {
    for (var depth = depths.x; depth < depths.y; depth++) {
        work_through(COARSEN, depth, lane);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn cycle_tail(@builtin(local_invocation_index) lane: u32) {
    for (var depth = depths.x; depth < depths.y; depth++) {
        work_through(PRESMOOTH, depth, lane);
        work_through(RESTRICT, depth, lane);
    }
    if lane == 0u {
        corrections[levels[depths.y].origin] = first_red(levels[depths.y].origin);
    }
    storageBarrier();
    for (var coarse = depths.y; coarse > depths.x; coarse--) {
        work_through(PROLONG, coarse - 1u, lane);
        work_through(POSTSMOOTH, coarse - 1u, lane);
    }
}
