// Measures the rotation curve about the z axis: how fast the bodies in each ring go round, and how
// hard the disc, the bulge and the dark matter pull there. A workgroup takes a ring.

#import common/random
#import common/reduce
#import galaxy/halo
#import galaxy/halo_field
#import galaxy/life
#import galaxy/physics
#on_demand

struct Ring {
    radius: f32,
    // Squared circular speeds.
    disc: f32,
    bulge: f32,
    dark: f32,
    // Sums of speed around the axis, and counts.
    gas: vec2f,
    stars: vec2f,
}

@group(0) @binding(1) var<storage, read> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read> velocities: array<vec4f>;
@group(0) @binding(3) var<storage, read> lives: array<Life>;
@group(0) @binding(4) var<storage, read> haloes: array<Halo>;
@group(0) @binding(5) var<storage, read_write> rings: array<Ring>;

// More bodies than this are sampled.
const MOST_MEASURED = 131072u;

// The inward pull of a unit mass, averaged over four points of a ring.
fn inward_pull(place: vec3f, radius: f32, angle: f32, softening_squared: f32) -> f32 {
    let along = length(place.xy) * vec4f(cos(angle), sin(angle), -cos(angle), -sin(angle));
    let squared = max(dot(place, place) + radius * radius - 2.0 * radius * along, vec4f()) + softening_squared;
    return dot((radius - along) / squared, 0.25 * inverseSqrt(squared));
}

// The inward pull of all the rigid haloes at one point of a ring.
fn inward_halo_pull(radius: f32, angle: f32) -> f32 {
    let outward = vec3f(cos(angle), sin(angle), 0.0);
    var pull = 0.0;
    for (var halo = 0u; halo < physics.haloes; halo++) {
        pull -= dot(halo_pull(haloes[halo], radius * outward), outward);
    }
    return pull;
}

@compute @workgroup_size(64)
fn measure(@builtin(workgroup_id) ring: vec3u, @builtin(local_invocation_index) lane: u32) {
    let radius = rings[ring.x].radius;
    let width = rings[0].radius;
    let softening_squared = max(physics.softening_squared, 0.01 * width * width);
    // Odd, since a live halo takes every second id.
    let stride = (physics.count / MOST_MEASURED) | 1u;
    var pulls = vec4f();
    var speeds = vec4f();
    for (var id = lane * stride; id < physics.count; id += 64u * stride) {
        let body = positions[id];
        let kind = kind_of(lives[id]);
        let in_bulge = (lives[id].tags & IN_BULGE) != 0u;
        let in_disc = kind != DARK && !in_bulge;
        let pull = body.w * inward_pull(body.xyz, radius, 1.5708 * random(id, ring.x), softening_squared);
        pulls += pull * vec4f(f32(in_disc), f32(in_bulge), f32(kind == DARK), 0.0);
        if in_disc && abs(length(body.xy) - radius) < 0.5 * width {
            let around = vec2f(cross(body.xyz, velocities[id].xyz).z / length(body.xy), 1.0);
            speeds += select(vec4f(0.0, 0.0, around), vec4f(around, 0.0, 0.0), kind == GAS);
        }
    }
    let squared = workgroup_sum(pulls, lane) * (physics.big_g * radius * f32(stride));
    speeds = workgroup_sum(speeds, lane);
    // Each lane takes a point of the ring.
    let rigid = radius / 64.0 * workgroup_sum(vec4f(inward_halo_pull(radius, 6.283185 * f32(lane) / 64.0)), lane).x;
    if lane == 0u {
        let own = &rings[ring.x];
        (*own).disc = squared.x;
        (*own).bulge = squared.y;
        (*own).dark = squared.z + rigid;
        (*own).gas = speeds.xy;
        (*own).stars = speeds.zw;
    }
}
