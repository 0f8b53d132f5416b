// Run before any scene: does this GPU compute correctly, and how fast?

@group(0) @binding(0) var<storage, read_write> answers: array<u32>;

var<workgroup> passed_on: array<u32, 64>;
var<workgroup> total: atomic<u32>;

// Lane i answers (63 - i)² + 2016, by way of workgroup memory and an atomic.
@compute @workgroup_size(64)
fn known_answer(@builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        atomicStore(&total, 0u);
    }
    passed_on[lane] = lane * lane;
    workgroupBarrier();
    atomicAdd(&total, lane);
    workgroupBarrier();
    answers[lane] = passed_on[63u - lane] + atomicLoad(&total);
}

// 256 rounds of 32 operations in each of 64 lanes.
@compute @workgroup_size(64)
fn work(@builtin(global_invocation_id) thread: vec3u) {
    var a = vec4f(f32(thread.x), 1.0, 2.0, 3.0) * 1e-9;
    var b = a.wzyx;
    for (var round = 0u; round < 256u; round++) {
        a = a * b + 0.25;
        b = b * a - 0.25;
        a = a * b - 0.125;
        b = b * a + 0.125;
    }
    // Never true, which the compiler cannot know.
    if dot(a, b) > 1e9 {
        answers[0] = 0u;
    }
}
