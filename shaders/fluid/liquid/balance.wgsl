// No shift can undo the mean crowding of a pocket without air, since the liquid has nowhere to go.
// Asking for it gives that pocket a vast potential, which the coarse levels of the multigrid carry
// through the wall into the liquid beyond. So such a pocket is asked only to spread its particles evenly.

#import fluid/liquid/pocket
#import fluid/liquid/tank

@group(0) @binding(1) var<storage> pockets: array<u32>;
@group(0) @binding(2) var<storage, read_write> sums: array<atomic<i32>>;
@group(0) @binding(3) var<storage> cells: array<LiquidCell>;
@group(0) @binding(4) var<storage, read_write> residuals: array<vec2f>;
@group(0) @binding(5) var<storage> openings: array<u32>;

// A thread sums this many cells of a column, so that few meet at one pocket's atomics. Must match pockets.rs.
const STRIP = 16u;

fn add(pocket: u32, sum: vec4f) {
    let whole = vec4i(round(sum * vec4f(POCKET_ONE, POCKET_ONE, 1.0, 1.0)));
    for (var which = 0u; which < POCKET_SUMS; which++) {
        if pocket != 0u && whole[which] != 0 {
            atomicAdd(&sums[pocket * POCKET_SUMS + which], whole[which]);
        }
    }
}

@compute @workgroup_size(16, 8)
fn sum_pockets(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= tank.size.x {
        return;
    }
    var pocket = 0u;
    var sum = vec4f(0.0);
    for (var row = thread.y * STRIP; row < min((thread.y + 1u) * STRIP, tank.size.y); row++) {
        let cell = cell_index(vec2u(thread.x, row));
        if pockets[cell] != pocket {
            add(pocket, sum);
            pocket = pockets[cell];
            sum = vec4f(0.0);
        }
        let open = unpack4x8unorm(openings[cell]).z;
        let is_liquid = cells[cell].level > SURFACE;
        sum += vec4f(residuals[cell].y, cells[cell].volume - open, f32(is_liquid), f32(!is_liquid && open > 0.5));
    }
    add(pocket, sum);
}

@compute @workgroup_size(16, 8)
fn balance(@builtin(global_invocation_id) thread: vec3u) {
    let cell = cell_index(thread.xy);
    if any(thread.xy >= tank.size) || cells[cell].level <= SURFACE {
        return;
    }
    let first = pockets[cell] * POCKET_SUMS;
    if atomicLoad(&sums[first + POCKET_AIR_CELLS]) == 0 {
        let crowding = f32(atomicLoad(&sums[first + POCKET_CROWDING])) / POCKET_ONE;
        residuals[cell].y -= crowding / f32(atomicLoad(&sums[first + POCKET_LIQUID_CELLS]));
    }
}
