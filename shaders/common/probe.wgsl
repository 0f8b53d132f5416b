// Run before any scene, to see how fast the GPU is.

@group(0) @binding(0) var<storage, read_write> answer: u32;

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
        answer = 0u;
    }
}
