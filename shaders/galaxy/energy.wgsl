// Adds up the energy and momenta of the bodies and haloes, and enters it in the ledger.

#import common/reduce
#import galaxy/halo
#import galaxy/halo_field
#import galaxy/ledger
#import galaxy/life
#import galaxy/physics

@group(0) @binding(1) var<storage, read> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read> velocities: array<vec4f>;
@group(0) @binding(3) var<storage, read> fields: array<vec4f>;
@group(0) @binding(4) var<storage, read> lives: array<Life>;
@group(0) @binding(5) var<storage, read> haloes: array<Halo>;
// Columns: kinetic, potential and halo energy, and the mass of gas; momentum, and the core's mass;
// angular momentum, and mass × speed; the visible bodies' first moment, and their mass.
@group(0) @binding(6) var<storage, read_write> parts: array<mat4x4f, PARTS>;
@group(0) @binding(7) var<storage, read_write> ledger: Ledger;

const CORE_RADIUS = 2.0;

// A loop, since four copies of the sum make a software GPU take twice as long to compile each kernel.
fn sum_lanes(own: mat4x4f, lane: u32) -> mat4x4f {
    var sums = own;
    for (var column = 0u; column < 4u; column++) {
        sums[column] = workgroup_sum(sums[column], lane);
    }
    return sums;
}

@compute @workgroup_size(64)
fn sum_parts(@builtin(workgroup_id) part: vec3u, @builtin(local_invocation_index) lane: u32) {
    var sums = mat4x4f();
    for (var id = 64u * part.x + lane; id < physics.count; id += 64u * PARTS) {
        let body = positions[id];
        let velocity = velocities[id].xyz;
        var in_haloes = 0.0;
        for (var halo = 0u; halo < physics.haloes; halo++) {
            in_haloes += halo_potential(haloes[halo], body.xyz);
        }
        sums += body.w * mat4x4f(
            vec4f(0.5 * dot(velocity, velocity), 0.5 * physics.big_g * fields[id].w, in_haloes, f32(kind_of(lives[id]) == GAS)),
            vec4f(velocity, f32(distance(body.xyz, haloes[0].centre) < CORE_RADIUS)),
            vec4f(cross(body.xyz, velocity), length(velocity)),
            vec4f(body.xyz, 1.0) * f32(kind_of(lives[id]) != DARK),
        );
    }
    sums = sum_lanes(sums, lane);
    if lane == 0u {
        parts[part.x] = sums;
    }
}

// Haloes are listed heaviest first, and a lighter one moves as a point in a heavier one's field.
fn energy_of_moving_haloes() -> f32 {
    var energy = 0.0;
    for (var light = 0u; light < physics.moving_haloes; light++) {
        let halo = haloes[light];
        var per_mass = 0.5 * dot(halo.velocity, halo.velocity);
        for (var heavy = 0u; heavy < light; heavy++) {
            per_mass += halo_potential(haloes[heavy], halo.centre);
        }
        energy += halo_mass(halo) * per_mass;
    }
    return energy;
}

fn total() -> f32 {
    return ledger.kinetic + ledger.potential + ledger.halo;
}

// Returns, in lane 0, by how much the total has changed since the last entry.
fn enter(lane: u32) -> f32 {
    let sums = sum_lanes(parts[lane] + parts[lane + 64u] + parts[lane + 128u] + parts[lane + 192u], lane);
    if lane != 0u {
        return 0.0;
    }
    let before = total();
    ledger.kinetic = sums[0].x;
    ledger.potential = sums[0].y;
    ledger.halo = sums[0].z + energy_of_moving_haloes();
    ledger.gas_share = sums[0].w / physics.total_mass;
    ledger.momentum = sums[1].xyz;
    ledger.core_share = sums[1].w / physics.total_mass;
    ledger.spin = sums[2].xyz;
    ledger.motion = sums[2].w;
    ledger.centre = sums[3].xyz / max(sums[3].w, 1e-30);
    ledger.visible_mass = sums[3].w;
    for (var index = 0u; index < physics.moving_haloes; index++) {
        let halo = haloes[index];
        ledger.momentum += halo_mass(halo) * halo.velocity;
        ledger.spin += halo_mass(halo) * cross(halo.centre, halo.velocity);
    }
    return total() - before;
}

@compute @workgroup_size(64)
fn enter_routine(@builtin(local_invocation_index) lane: u32) {
    let before = ledger;
    let work = enter(lane);
    if lane != 0u {
        return;
    }
    if before.is_throw_unbooked != 0u {
        ledger.thrown += work;
        ledger.infall_momentum += ledger.momentum - before.momentum;
        ledger.infall_spin += ledger.spin - before.spin;
        ledger.is_throw_unbooked = 0u;
    }
    let booked = ledger.knobs + ledger.friction + ledger.cooling + ledger.supernovae + ledger.infall + ledger.thrown;
    ledger.error = (total() - ledger.opening) - booked;
}

@compute @workgroup_size(64)
fn enter_opening(@builtin(local_invocation_index) lane: u32) {
    enter(lane);
    if lane == 0u {
        ledger.opening = total();
        ledger.scale = ledger.kinetic + abs(ledger.potential);
    }
}

// Nothing has moved since the last entry, so the change is the work done by a knob.
@compute @workgroup_size(64)
fn enter_knob(@builtin(local_invocation_index) lane: u32) {
    let work = enter(lane);
    if lane == 0u {
        ledger.knobs += work;
    }
}

// The same, where gas has just fallen in.
@compute @workgroup_size(64)
fn enter_infall(@builtin(local_invocation_index) lane: u32) {
    let before = ledger;
    let work = enter(lane);
    if lane == 0u {
        ledger.infall += work;
        ledger.infall_mass += ledger.visible_mass - before.visible_mass;
        ledger.infall_momentum += ledger.momentum - before.momentum;
        ledger.infall_spin += ledger.spin - before.spin;
    }
}
