// Picks the positions that the next shape is built from: one from each equal run of ids.

#import common/dispatch
#import common/random
#import galaxy/physics
#import galaxy/tree/shape

@group(0) @binding(2) var<storage, read> positions: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> picked: array<vec4f>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn pick(thread: Thread) {
    let index = thread_index(thread);
    if index < tree.sample_size {
        let run = physics.count / tree.sample_size;
        let first = index * run + u32(f32(index) / f32(tree.sample_size) * f32(physics.count % tree.sample_size));
        picked[index] = positions[first + hash(index) % run];
    }
}
