// Moves the haloes of an encounter. They feel the bodies, each other, and dynamical friction.

#import common/reduce
#import galaxy/halo
#import galaxy/halo_field
#import galaxy/ledger
#import galaxy/physics

@group(0) @binding(1) var<storage, read> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> haloes: array<Halo>;
// The bodies' force on each halo, in parts.
@group(0) @binding(3) var<storage, read_write> parts: array<array<vec4f, PARTS>>;
@group(0) @binding(4) var<storage, read_write> ledger: Ledger;

// On each halo. Only lane 0 uses them.
var<workgroup> forces: array<vec3f, 8>;

// A row of workgroups for each halo. Runs while the bodies are at the half step.
@compute @workgroup_size(64)
fn sum_reactions(@builtin(workgroup_id) part: vec3u, @builtin(local_invocation_index) lane: u32) {
    let halo = at_half_step(haloes[part.y]);
    var force = vec3f();
    for (var id = 64u * part.x + lane; id < physics.count; id += 64u * PARTS) {
        force -= positions[id].w * halo_pull(halo, positions[id].xyz);
    }
    let sum = workgroup_sum(vec4f(force, 0.0), lane);
    if lane == 0u {
        parts[part.y][part.x] = sum;
    }
}

fn pair_force(heavy: Halo, light: Halo) -> vec3f {
    return halo_mass(light) * halo_pull(heavy, light.centre);
}

// Chandrasekhar's formula, as the rate at which the light halo loses speed relative to the heavy one.
fn friction_rate(heavy: Halo, light: Halo) -> f32 {
    // Haloes that overlap are no points: the distance stops at the heavy one's core.
    let radius = max(distance(heavy.centre, light.centre), scale_radius(heavy));
    let shell = halo_mass_within(heavy, 1.1 * radius) - halo_mass_within(heavy, 0.9 * radius);
    let four_pi_density = shell / (0.2 * radius * radius * radius);
    let circular_speed = sqrt(physics.big_g * halo_mass_within(heavy, radius) / radius);
    // erf(X) − 2X exp(−X²)/√π, divided by X³, is within 20% of this for X = speed / circular speed.
    let x = distance(heavy.velocity, light.velocity) / circular_speed;
    let slower_share = 1.0 / (1.33 + x * x * x);
    let dragged = physics.big_g * halo_mass_within(light, radius);
    return physics.friction * (physics.big_g * four_pi_density) * dragged * slower_share / pow(circular_speed, 3.0);
}

// Takes speed from the pair's relative motion, keeping their momentum, and books what is lost.
fn brake(heavy: u32, light: u32) {
    let masses = vec2f(halo_mass(haloes[heavy]), halo_mass(haloes[light]));
    let shares = masses / (masses.x + masses.y);
    let before = haloes[light].velocity - haloes[heavy].velocity;
    let after = before * exp(-physics.dt * friction_rate(haloes[heavy], haloes[light]));
    haloes[heavy].velocity -= shares.y * (after - before);
    haloes[light].velocity += shares.x * (after - before);
    ledger.friction += 0.5 * masses.x * shares.y * dot(after - before, after + before);
}

@compute @workgroup_size(64)
fn move_haloes(@builtin(local_invocation_index) lane: u32) {
    for (var halo = 0u; halo < physics.haloes; halo++) {
        let own = &parts[halo];
        let sum = workgroup_sum((*own)[lane] + (*own)[lane + 64u] + (*own)[lane + 128u] + (*own)[lane + 192u], lane);
        if lane == 0u {
            forces[halo] = sum.xyz;
        }
    }
    if lane != 0u {
        return;
    }
    for (var light = 0u; light < physics.haloes; light++) {
        haloes[light] = at_half_step(haloes[light]);
        for (var heavy = 0u; heavy < light; heavy++) {
            let force = pair_force(haloes[heavy], haloes[light]);
            forces[light] += force;
            forces[heavy] -= force;
        }
    }
    for (var light = 0u; light < physics.haloes; light++) {
        haloes[light].velocity += physics.dt * forces[light] / halo_mass(haloes[light]);
        haloes[light] = at_half_step(haloes[light]);
        for (var heavy = 0u; heavy < light; heavy++) {
            brake(heavy, light);
        }
    }
}
