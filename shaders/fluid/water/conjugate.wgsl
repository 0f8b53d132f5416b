// Conjugate gradients in 3D. The matrix includes how the floating solids give way, so water and
// solids are solved as one, and no solid is too light.

#import fluid/conjugate
#import fluid/water/coupling
#import fluid/water/pull
#import fluid/water/tank

@group(0) @binding(1) var<storage> rows: array<WaterRow>;
@group(0) @binding(8) var<storage> openings: array<vec4f>;
@group(0) @binding(9) var<uniform> solids: array<Solid, MOST_SOLIDS>;
@group(0) @binding(10) var<uniform> responses: array<Response, MOST_SOLIDS>;

// Each thread sums a fixed set of cells in a fixed order, so the total is repeatable.
@compute @workgroup_size(GROUP)
fn weigh(@builtin(global_invocation_id) thread: vec3u) {
    var sum = vec4f(0.0);
    for (var cell = thread.x; cell < arrayLength(&searches); cell += arrayLength(&sums)) {
        if rows[cell].inverse > 0.0 {
            let row = rows[cell];
            var image = corrections[cell] / row.inverse - pull_of_neighbours(row, cell, strides());
            if openings[cell].w < 1.0 {
                image.x += room_made(vec3f(unfolded(cell, tank.size + 2u)) - 0.5, 0.0);
            }
            sum += weigh_cell(cell, image);
        }
    }
    sums[thread.x] = sum;
}

@compute @workgroup_size(GROUP)
fn steer(@builtin(local_invocation_index) lane: u32) {
    steer_by_sums(lane);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn descend(thread: Thread) {
    let cell = thread_index(thread);
    if cell < arrayLength(&searches) && rows[cell].inverse > 0.0 {
        descend_cell(cell);
    }
}
