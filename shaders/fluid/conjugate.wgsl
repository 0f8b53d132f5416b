// Conjugate gradients around the V-cycle, in the form that needs one sum an iteration (Chronopoulos
// & Gear 1989). Multigrid alone can diverge at thin walls and narrow necks; this cannot.
// The importer applies the matrix, which is all that depends on the dimension.

struct Search {
    direction: vec2f,
    // The matrix times the direction, and times the latest correction.
    direction_image: vec2f,
    correction_image: vec2f,
}

// All zero before the first iteration.
struct Steering {
    stride: vec2f,
    persistence: vec2f,
    progress: vec2f,
}

@group(0) @binding(2) var<storage> corrections: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> residuals: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> searches: array<Search>;
@group(0) @binding(5) var<storage, read_write> sums: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> steering: Steering;
@group(0) @binding(7) var<storage, read_write> solution: array<vec2f>;

const GROUP = 64u;

// Notes the matrix times the corrections at one cell, and gives that cell's part of the sums.
fn weigh_cell(cell: u32, image: vec2f) -> vec4f {
    let own = corrections[cell];
    searches[cell].correction_image = image;
    return vec4f(own * residuals[cell], own * image);
}

// Zero once there is nothing left to solve.
fn ratio(above: vec2f, below: vec2f) -> vec2f {
    return select(vec2f(0.0), above / max(below, vec2f(1e-20)), below > vec2f(1e-20));
}

// For every lane of one workgroup.
fn steer_by_sums(lane: u32) {
    var sum = vec4f(0.0);
    for (var part = lane; part < arrayLength(&sums); part += GROUP) {
        sum += sums[part];
    }
    sums[lane] = sum;
    storageBarrier();
    if lane == 0u {
        for (var part = 1u; part < GROUP; part++) {
            sum += sums[part];
        }
        let persistence = ratio(sum.xy, steering.progress);
        let curvature = sum.zw - persistence * ratio(sum.xy, steering.stride);
        // Where rounding has eaten the curvature, start afresh from the steepest descent.
        let is_sound = curvature > 1e-3 * sum.zw;
        let stride = ratio(sum.xy, select(sum.zw, curvature, is_sound));
        steering = Steering(stride, select(vec2f(0.0), persistence, is_sound), sum.xy);
    }
}

fn descend_cell(cell: u32) {
    let search = searches[cell];
    let direction = corrections[cell] + steering.persistence * search.direction;
    let image = search.correction_image + steering.persistence * search.direction_image;
    searches[cell].direction = direction;
    searches[cell].direction_image = image;
    solution[cell] += steering.stride * direction;
    residuals[cell] -= steering.stride * image;
}
