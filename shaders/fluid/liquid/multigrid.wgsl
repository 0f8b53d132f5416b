// One symmetric V-cycle, from `residuals` to `corrections`. A coarse cell is a block of 2 × 2 fine
// ones, whose links it sums, so walls and surfaces of any shape need no special care.
//
// Each level has one red-black sweep on the way down and one on the way up. A thread takes one
// block. The cycle starts from zero, so the first red values are not worth storing.

#import fluid/liquid/row

struct PoissonLevel {
    size: vec2u,
    // The index of its first cell, past the border.
    origin: u32,
    stride: u32,
}

@group(0) @binding(0) var<uniform> levels: array<PoissonLevel, 16>;
// The level to work on, and the last level, which has one cell.
@group(0) @binding(1) var<uniform> depths: vec2u;
@group(0) @binding(2) var<storage, read_write> rows: array<PoissonRow>;
@group(0) @binding(3) var<storage, read_write> residuals: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> corrections: array<vec2f>;

const TAIL_GROUP = 128u;

// Red cells are south-west and north-east, and black cells the other two.
struct Block {
    south_west: u32,
    stride: u32,
    parent: u32,
    parent_stride: u32,
}

fn block_at(depth: u32, place: vec2u) -> Block {
    let fine = levels[depth];
    let coarse = levels[depth + 1u];
    return Block(
        fine.origin + 2u * (place.y * fine.stride + place.x),
        fine.stride,
        coarse.origin + place.y * coarse.stride + place.x,
        coarse.stride,
    );
}

fn is_dry(block: Block) -> bool {
    return rows[block.parent].inverse == 0.0;
}

// Sums alone would make a coarse level twice too stiff for smooth errors.
fn coarsen_block(block: Block) {
    let a = rows[block.south_west];
    let b = rows[block.south_west + 1u];
    let c = rows[block.south_west + block.stride];
    let d = rows[block.south_west + block.stride + 1u];
    let links = vec4f(a.west + c.west, b.east + d.east, a.south + b.south, c.north + d.north);
    rows[block.parent] = poisson_row(0.5 * links, 0.5 * (a.leak + b.leak + c.leak + d.leak));
}

fn first_red(cell: u32) -> vec2f {
    return residuals[cell] * rows[cell].inverse;
}

fn pull_of_neighbours(cell: u32, stride: u32) -> vec2f {
    let row = rows[cell];
    return row.west * corrections[cell - 1u] + row.east * corrections[cell + 1u]
        + row.south * corrections[cell - stride] + row.north * corrections[cell + stride];
}

fn smooth_black(cell: u32, stride: u32) {
    let row = rows[cell];
    let pull = row.west * first_red(cell - 1u) + row.east * first_red(cell + 1u)
        + row.south * first_red(cell - stride) + row.north * first_red(cell + stride);
    corrections[cell] = (residuals[cell] + pull) * row.inverse;
}

fn smooth_red(cell: u32, stride: u32) {
    corrections[cell] = (residuals[cell] + pull_of_neighbours(cell, stride)) * rows[cell].inverse;
}

fn presmooth_block(block: Block) {
    if !is_dry(block) {
        smooth_black(block.south_west + 1u, block.stride);
        smooth_black(block.south_west + block.stride, block.stride);
    }
}

// Only red cells have a residual left.
fn restrict_block(block: Block) {
    if !is_dry(block) {
        residuals[block.parent] = pull_of_neighbours(block.south_west, block.stride)
            + pull_of_neighbours(block.south_west + block.stride + 1u, block.stride);
    }
}

// Smooths the black cells as if the red ones had taken their parents' corrections.
fn prolong_block(block: Block) {
    if is_dry(block) {
        return;
    }
    let own = corrections[block.parent];
    let a = rows[block.south_west + 1u];
    corrections[block.south_west + 1u] += a.inverse * ((a.west + a.north) * own
        + a.east * corrections[block.parent + 1u] + a.south * corrections[block.parent - block.parent_stride]);
    let b = rows[block.south_west + block.stride];
    corrections[block.south_west + block.stride] += b.inverse * ((b.east + b.south) * own
        + b.west * corrections[block.parent - 1u] + b.north * corrections[block.parent + block.parent_stride]);
}

fn postsmooth_block(block: Block) {
    if !is_dry(block) {
        smooth_red(block.south_west, block.stride);
        smooth_red(block.south_west + block.stride + 1u, block.stride);
    }
}

fn has_block(place: vec2u) -> bool {
    return all(place < levels[depths.x + 1u].size);
}

@compute @workgroup_size(8, 8)
fn coarsen(@builtin(global_invocation_id) thread: vec3u) {
    if has_block(thread.xy) { coarsen_block(block_at(depths.x, thread.xy)); }
}

@compute @workgroup_size(8, 8)
fn presmooth(@builtin(global_invocation_id) thread: vec3u) {
    if has_block(thread.xy) { presmooth_block(block_at(depths.x, thread.xy)); }
}

@compute @workgroup_size(8, 8)
fn restrict_residual(@builtin(global_invocation_id) thread: vec3u) {
    if has_block(thread.xy) { restrict_block(block_at(depths.x, thread.xy)); }
}

@compute @workgroup_size(8, 8)
fn prolong(@builtin(global_invocation_id) thread: vec3u) {
    if has_block(thread.xy) { prolong_block(block_at(depths.x, thread.xy)); }
}

@compute @workgroup_size(8, 8)
fn postsmooth(@builtin(global_invocation_id) thread: vec3u) {
    if has_block(thread.xy) { postsmooth_block(block_at(depths.x, thread.xy)); }
}

// The small levels cost less than a dispatch each, so one workgroup takes them all.

fn blocks_in(depth: u32) -> u32 {
    return levels[depth + 1u].size.x * levels[depth + 1u].size.y;
}

fn nth_block(depth: u32, number: u32) -> Block {
    let columns = levels[depth + 1u].size.x;
    return block_at(depth, vec2u(number % columns, number / columns));
}

@compute @workgroup_size(TAIL_GROUP)
fn coarsen_tail(@builtin(local_invocation_index) lane: u32) {
    for (var depth = depths.x; depth < depths.y; depth++) {
        for (var n = lane; n < blocks_in(depth); n += TAIL_GROUP) { coarsen_block(nth_block(depth, n)); }
        storageBarrier();
    }
}

@compute @workgroup_size(TAIL_GROUP)
fn cycle_tail(@builtin(local_invocation_index) lane: u32) {
    for (var depth = depths.x; depth < depths.y; depth++) {
        for (var n = lane; n < blocks_in(depth); n += TAIL_GROUP) { presmooth_block(nth_block(depth, n)); }
        storageBarrier();
        for (var n = lane; n < blocks_in(depth); n += TAIL_GROUP) { restrict_block(nth_block(depth, n)); }
        storageBarrier();
    }
    if lane == 0u {
        corrections[levels[depths.y].origin] = first_red(levels[depths.y].origin);
    }
    storageBarrier();
    for (var coarse = depths.y; coarse > depths.x; coarse--) {
        let depth = coarse - 1u;
        for (var n = lane; n < blocks_in(depth); n += TAIL_GROUP) { prolong_block(nth_block(depth, n)); }
        storageBarrier();
        for (var n = lane; n < blocks_in(depth); n += TAIL_GROUP) { postsmooth_block(nth_block(depth, n)); }
        storageBarrier();
    }
}
