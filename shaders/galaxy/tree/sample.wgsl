// Picks the positions that the next shape is built from, and the scouts that mend.wgsl follows.

#import common/dispatch
#import common/random
#import galaxy/physics

@group(0) @binding(2) var<storage, read> positions: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> picked: array<vec4f>;

// One body from each equal run of ids. Its fourth number is 0.
@compute @workgroup_size(WORKGROUP_SIZE)
fn pick(thread: Thread) {
    let index = thread_index(thread);
    let size = arrayLength(&picked);
    if index < size {
        let run = physics.count / size;
        let first = index * run + u32(f32(index) / f32(size) * f32(physics.count % size));
        picked[index] = vec4f(positions[first + hash(index) % run].xyz, 0.0);
    }
}
