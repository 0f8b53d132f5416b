// Conjugate gradients in 2D.

#import fluid/conjugate
#import fluid/liquid/row
#import fluid/liquid/tank

@group(0) @binding(1) var<storage> rows: array<PoissonRow>;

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
            sum += weigh_cell(cell, image);
        }
    }
    sums[thread.x] = sum;
}

@compute @workgroup_size(GROUP)
fn steer(@builtin(local_invocation_index) lane: u32) {
    steer_by_sums(lane);
}

@compute @workgroup_size(16, 8)
fn descend(@builtin(global_invocation_id) thread: vec3u) {
    let cell = cell_index(thread.xy);
    if all(thread.xy < tank.size) && rows[cell].inverse != 0.0 {
        descend_cell(cell);
    }
}
