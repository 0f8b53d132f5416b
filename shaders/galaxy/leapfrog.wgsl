// Drift half a step, find the field there, kick a whole step, and drift the other half.

#import common/dispatch
#import galaxy/halo
#import galaxy/halo_field
#import galaxy/physics

@group(0) @binding(1) var<storage, read_write> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> velocities: array<vec4f>;
@group(0) @binding(3) var<storage, read> fields: array<vec4f>;
@group(0) @binding(4) var<storage, read> haloes: array<Halo>;

// A runaway stops here, where squared distances still fit a float.
const FARTHEST = vec3f(1e15);

fn drift_half(id: u32, velocity: vec3f) {
    let body = positions[id];
    positions[id] = vec4f(clamp(body.xyz + 0.5 * physics.dt * velocity, -FARTHEST, FARTHEST), body.w);
}

// The length of a field, whose square may be more than a float can hold.
fn strength(field: vec3f) -> f32 {
    let scale = max(dot(abs(field), vec3f(1.0)), 1e-30);
    return scale * length(field / scale);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn drift(thread: Thread) {
    let id = thread_index(thread);
    if id < physics.count {
        drift_half(id, velocities[id].xyz);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn kick_and_drift(thread: Thread) {
    let id = thread_index(thread);
    if id >= physics.count {
        return;
    }
    let field = fields[id].xyz;
    var pull = physics.big_g * field;
    for (var halo = 0u; halo < physics.haloes; halo++) {
        pull += halo_pull(at_half_step(haloes[halo]), positions[id].xyz);
    }
    let velocity = clamp(velocities[id].xyz + physics.dt * pull, -FARTHEST, FARTHEST);
    velocities[id] = vec4f(velocity, strength(field));
    drift_half(id, velocity);
}

// Before the first step, a rough field stands in for the last one.
@compute @workgroup_size(WORKGROUP_SIZE)
fn remember_field(thread: Thread) {
    let id = thread_index(thread);
    if id < physics.count {
        velocities[id].w = strength(fields[id].xyz);
    }
}
