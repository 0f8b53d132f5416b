// The floaters' side of the pressure equations. The matrix includes how they give way, so liquid and
// floaters are solved as one, and none is too light (Batty et al. 2007).

#import common/reduce
#import fluid/conjugate
#import fluid/liquid/brush
#import fluid/liquid/float/floater
#import fluid/liquid/row
#import fluid/liquid/tank

@group(0) @binding(8) var<storage, read_write> floaters: array<Floater>;
@group(0) @binding(9) var<storage> rows: array<PoissonRow>;
// What the walls alone leave open.
@group(0) @binding(10) var<storage> walled: array<u32>;
@group(0) @binding(12) var<storage, read_write> openings: array<u32>;

// A face that is covered by more than this is closed. A sliver would carry a fast jet.
const CLOSING = 0.98;
// Pressure alone would let a ball spin for ever.
const SPIN_KEPT = 0.997;
// The share of its distance to the hand that a held floater closes in a step.
const FOLLOWING = 0.3;

// The shares that it takes of a cell's west and south faces, if `side` is −0.5, or of the other two.
fn covers(which: u32, centre: vec2f, side: f32) -> vec2f {
    let across = floater_near(which, centre + vec2f(side, 0.0), 1.0).z;
    let upward = floater_near(which, centre + vec2f(0.0, side), 1.0).z;
    let shares = saturate(0.5 - vec2f(across, upward));
    return select(shares, vec2f(1.0), shares > vec2f(CLOSING));
}

@compute @workgroup_size(16, 8)
fn cover(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= tank.size) {
        return;
    }
    let centre = vec2f(thread.xy) + 0.5;
    var opening = unpack4x8unorm(walled[cell_index(thread.xy)]);
    for (var which = 0u; which < tank.floaters; which++) {
        let depth = min(-floater_near(which, centre, 1.0).z, 1.0);
        if depth > -1.0 {
            // Weighted as a particle's volume is.
            opening -= vec4f(covers(which, centre, -0.5), 0.5 + depth - 0.5 * depth * abs(depth), -1.0);
        }
    }
    openings[cell_index(thread.xy)] = pack4x8unorm(opening);
}

// The cells around a floater: the first, and how many there are each way.
fn cells_around(which: u32) -> vec4u {
    let facing = abs(floaters[which].facing);
    let extent = mat2x2f(facing, facing.yx) * outlines[which].half_size + 1.0;
    let centre = floaters[which].centre;
    let first = vec2u(clamp(centre - extent, vec2f(0.0), vec2f(tank.size - 1u)));
    return vec4u(first, vec2u(clamp(centre + extent, vec2f(0.0), vec2f(tank.size - 1u))) - first + 1u);
}

fn nth_place(around: vec4u, number: u32) -> vec2u {
    return around.xy + vec2u(number % around.z, number / around.z);
}

fn is_wetted(cell: u32) -> bool {
    return is_covered(openings[cell]) && rows[cell].inverse > 0.0;
}

// The load from unit pressure in a cell. Its dot product with a motion is the room made in that cell.
fn thrust(which: u32, place: vec2u) -> vec3f {
    let centre = vec2f(place) + 0.5;
    return load_of(which, centre, covers(which, centre, 0.5) - covers(which, centre, -0.5));
}

// Of the pressure so far or, for `is_correction`, of its latest correction. For every lane of a workgroup.
fn total_load(which: u32, lane: u32, is_correction: bool) -> vec3f {
    let around = cells_around(which);
    var load = vec3f(0.0);
    for (var number = lane; number < around.z * around.w; number += GROUP) {
        let cell = cell_index(nth_place(around, number));
        if is_wetted(cell) {
            load += thrust(which, nth_place(around, number)) * select(solution[cell].x, corrections[cell].x, is_correction);
        }
    }
    return workgroup_sum(vec4f(load, 0.0), lane).xyz;
}

// What a hand holds does not give way.
fn response_to(which: u32, load: vec3f) -> vec3f {
    return select(outlines[which].give * load, vec3f(0.0), floaters[which].is_held == 1u);
}

// It expects last step's support, so that a sunken floater does not seem to fall.
@compute @workgroup_size(MOST_FLOATERS)
fn accelerate(@builtin(local_invocation_index) which: u32) {
    let floater = floaters[which];
    var motion = vec3f(floater.motion.xy + tank.gravity, SPIN_KEPT * floater.motion.z);
    var is_held = 0u;
    for (var number = 0u; number < tank.brushes; number++) {
        if brushes[number].action == HOLD && brushes[number].liquid == which {
            let wanted = limited(FOLLOWING * (brushes[number].centre - floater.centre), 0.2 * tank.top_speed);
            motion = 0.5 * (floater.motion + vec3f(wanted, 0.8 * floater.motion.z));
            is_held = 1u;
        }
    }
    if which < tank.floaters {
        floaters[which].motion = motion + floater.support;
        floaters[which].is_held = is_held;
    }
}

// Before the solve, takes from the residuals the room that the floaters make under the first guess.
@compute @workgroup_size(GROUP)
fn make_room(@builtin(local_invocation_index) lane: u32) {
    for (var which = 0u; which < tank.floaters; which++) {
        let motion = floaters[which].motion + response_to(which, total_load(which, lane, false));
        let around = cells_around(which);
        for (var number = lane; number < around.z * around.w; number += GROUP) {
            let cell = cell_index(nth_place(around, number));
            if is_wetted(cell) {
                residuals[cell].x -= dot(thrust(which, nth_place(around, number)), motion);
            }
        }
        storageBarrier();
    }
}

// In each iteration, adds their part of the matrix times the corrections.
@compute @workgroup_size(GROUP)
fn give_way(@builtin(local_invocation_index) lane: u32) {
    for (var which = 0u; which < tank.floaters; which++) {
        let load = total_load(which, lane, true);
        let response = response_to(which, load);
        let around = cells_around(which);
        for (var number = lane; number < around.z * around.w; number += GROUP) {
            let cell = cell_index(nth_place(around, number));
            if is_wetted(cell) {
                searches[cell].correction_image.x += dot(thrust(which, nth_place(around, number)), response);
            }
        }
        if lane == 0u {
            sums[0].z += dot(load, response);
        }
        storageBarrier();
    }
}

// After the solve. Until the contacts are settled, `support` is minus the motion without them.
@compute @workgroup_size(GROUP)
fn respond(@builtin(local_invocation_index) lane: u32) {
    for (var which = 0u; which < tank.floaters; which++) {
        let response = response_to(which, total_load(which, lane, false));
        if lane == 0u {
            floaters[which].motion += response - floaters[which].support;
            floaters[which].support = -floaters[which].motion;
        }
    }
}
