// Gas from outside, with no new bodies. Every star and parcel of gas grows heavier, and stars drawn at
// random leave to make up for what the others gained. Their ids come back as gas in the outer disc.

#import common/dispatch
#import common/random
#import common/reduce
#import galaxy/halo
#import galaxy/halo_field
#import galaxy/ledger
#import galaxy/life
#import galaxy/physics

struct Delivery {
    // Myr.
    now: f32,
    // Differs from step to step and from seed to seed.
    key: u32,
    // That a star leaves.
    chance: f32,
    // Of every visible body from now on.
    body_mass: f32,
    // The disc's scale length.
    scale: f32,
}

@group(0) @binding(1) var<uniform> delivery: Delivery;
@group(0) @binding(2) var<storage, read_write> positions: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> velocities: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> lives: array<Life>;
@group(0) @binding(5) var<storage, read> fields: array<vec4f>;
@group(0) @binding(6) var<storage, read> haloes: array<Halo>;
@group(0) @binding(7) var<storage, read> ledger: Ledger;
// The direction of the disc's spin.
@group(0) @binding(8) var<storage, read_write> axis: vec4f;

// Where the gas settles, in scale lengths: between these radii, and this far from the plane.
const INNER = 1.5;
const OUTER = 4.5;
const HEIGHT = 0.05;
// In place of the density, from `place` until `launch`.
const NEW = -1.0;
// Enough bodies to find the disc's plane by.
const SAMPLED = 8192u;

@compute @workgroup_size(64)
fn find_axis(@builtin(local_invocation_index) lane: u32) {
    var own = vec3f();
    for (var id = lane; id < min(physics.count, SAMPLED); id += 64u) {
        own += f32(kind_of(lives[id]) != DARK) * cross(positions[id].xyz - ledger.centre, velocities[id].xyz);
    }
    let spin = workgroup_sum(vec4f(own, 0.0), lane);
    if lane == 0u {
        axis = select(vec4f(0.0, 0.0, 1.0, 0.0), normalize(spin), length(spin) > 1e-10 && length(spin) < 1e18);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn place(thread: Thread) {
    let id = thread_index(thread);
    if id >= physics.count || kind_of(lives[id]) == DARK {
        return;
    }
    positions[id].w = delivery.body_mass;
    let luck = id ^ hash(delivery.key);
    // Body 0 may be the Sun.
    if id > 0u && kind_of(lives[id]) == STAR && random(luck, 11u) < delivery.chance {
        let angle = 6.2831853 * random(luck, 12u);
        let across = mix(INNER, OUTER, random(luck, 13u)) * vec2f(cos(angle), sin(angle));
        let east = normalize(cross(axis.xyz, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(axis.x) > 0.7)));
        let frame = mat3x3f(east, cross(axis.xyz, east), axis.xyz);
        let offset = frame * vec3f(across, HEIGHT * (2.0 * random(luck, 14u) - 1.0)) * delivery.scale;
        positions[id] = vec4f(ledger.centre + offset, delivery.body_mass);
        lives[id] = Life(GAS, delivery.now, 0.0, NEW);
    }
}

// Puts the new gas on circular orbits. The fields must be those of its new places.
@compute @workgroup_size(WORKGROUP_SIZE)
fn launch(thread: Thread) {
    let id = thread_index(thread);
    if id >= physics.count || lives[id].density != NEW {
        return;
    }
    lives[id].density = 0.0;
    var pull = physics.big_g * fields[id].xyz;
    for (var halo = 0u; halo < physics.haloes; halo++) {
        pull += halo_pull(haloes[halo], positions[id].xyz);
    }
    let outward = positions[id].xyz - ledger.centre;
    let turning = sqrt(max(-dot(pull, outward), 0.0) / max(dot(outward, outward), 1e-30));
    velocities[id] = vec4f(turning * cross(axis.xyz, outward), velocities[id].w);
}
