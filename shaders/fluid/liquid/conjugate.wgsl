// Conjugate gradients around the V-cycle, in the form that needs one sum an iteration (Chronopoulos
// & Gear 1989). Multigrid alone can diverge at thin walls and narrow necks; this cannot.

#import fluid/liquid/row
#import fluid/liquid/tank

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

@group(0) @binding(1) var<storage> rows: array<PoissonRow>;
@group(0) @binding(2) var<storage> corrections: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> residuals: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> searches: array<Search>;
@group(0) @binding(5) var<storage, read_write> sums: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> steering: Steering;
@group(0) @binding(7) var<storage, read_write> solution: array<vec2f>;

const GROUP = 64u;

// Each thread sums a fixed set of cells in a fixed order, so the total is repeatable.
@compute @workgroup_size(GROUP)
fn weigh(@builtin(global_invocation_id) thread: vec3u) {
    var sum = vec4f(0.0);
    for (var cell = thread.x; cell < arrayLength(&searches); cell += arrayLength(&sums)) {
        let row = rows[cell];
        if row.inverse > 0.0 {
            let own = corrections[cell];
            let image = row.leak * own
                + row.west * (own - corrections[cell - 1u]) + row.east * (own - corrections[cell + 1u])
                + row.south * (own - corrections[cell - stride()]) + row.north * (own - corrections[cell + stride()]);
            searches[cell].correction_image = image;
            sum += vec4f(own * residuals[cell], own * image);
        }
    }
    sums[thread.x] = sum;
}

// Zero once there is nothing left to solve.
fn ratio(above: vec2f, below: vec2f) -> vec2f {
    return select(vec2f(0.0), above / max(below, vec2f(1e-20)), below > vec2f(1e-20));
}

@compute @workgroup_size(GROUP)
fn steer(@builtin(local_invocation_index) lane: u32) {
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

@compute @workgroup_size(16, 8)
fn descend(@builtin(global_invocation_id) thread: vec3u) {
    let cell = cell_index(thread.xy);
    if any(thread.xy >= tank.size) || rows[cell].inverse == 0.0 {
        return;
    }
    let search = searches[cell];
    let direction = corrections[cell] + steering.persistence * search.direction;
    let image = search.correction_image + steering.persistence * search.direction_image;
    searches[cell].direction = direction;
    searches[cell].direction_image = image;
    solution[cell] += steering.stride * direction;
    residuals[cell] -= steering.stride * image;
}
