// Grid to particles: each takes its new velocity, moves, and meets the brushes.

#import common/dispatch
#import common/random
#import fluid/liquid/brush
#import fluid/liquid/clearance
#import fluid/liquid/float/skirt
#import fluid/liquid/tank
#import fluid/liquid/travel
#import fluid/segment

@group(0) @binding(2) var<storage, read_write> particles: array<LiquidParticle>;
@group(0) @binding(3) var<storage> faces: array<LiquidFace>;
@group(0) @binding(4) var<storage> cells: array<LiquidCell>;
@group(0) @binding(5) var<storage> tallies: array<i32>;
@group(0) @binding(6) var<storage> clearances: array<f32>;
@group(0) @binding(7) var<uniform> floaters: array<Floater, MOST_FLOATERS>;

// Wall stress over density × speed², typical of a turbulent boundary layer too thin for the grid.
const SKIN_FRICTION = 0.004;
// Drops smaller than a cell rise or sink at the speed that buoyancy gives them in this many steps.
const SEPARATION_TIME = 12.0;
// Liquids do not blend: a particle on the wrong side creeps towards its own kind, by at most this many cells a step.
const SORTING_SPEED = 0.15;
const FOAM_KEPT = 0.988;

// The velocity, what it was before this step's forces, and the shift.
fn face_values(cell: u32, axis: u32) -> vec3f {
    let face = 2u * cell + axis;
    return vec3f(faces[face].velocity, faces[face].before, faces[face].shift);
}

fn sample_faces(position: vec2f, axis: u32) -> vec3f {
    let near = face_footprint(position, axis);
    return near.weights.x * face_values(near.cells.x, axis) + near.weights.y * face_values(near.cells.y, axis)
        + near.weights.z * face_values(near.cells.z, axis) + near.weights.w * face_values(near.cells.w, axis);
}

// Level and density. A cell deep inside a wall has neither, and is left out.
fn cell_values(cell: u32) -> vec3f {
    return select(vec3f(0.0), vec3f(cells[cell].level, cells[cell].density, 1.0), cells[cell].level > 0.0);
}

struct Surroundings {
    level: f32,
    density: f32,
    density_slope: vec2f,
}

fn sample_cells(position: vec2f) -> Surroundings {
    let near = centre_footprint(position);
    let at = near.cells;
    let values = mat4x3f(cell_values(at.x), cell_values(at.y), cell_values(at.z), cell_values(at.w));
    let sum = values * near.weights;
    let is_wet = sum.z > 1e-6;
    let mean = select(vec2f(0.0, 1.0), sum.xy / max(sum.z, 1e-6), is_wet);
    let excess = select(vec4f(0.0), vec3f(0.0, 1.0, -mean.y) * values, is_wet);
    return Surroundings(mean.x, mean.y, 0.5 * (excess.yz + excess.ww - excess.xx - excess.zy));
}

// How a particle moves through a liquid that is not its own. `lift` is what pressure did in this step.
fn drift(particle: LiquidParticle, around: Surroundings, lift: vec2f) -> vec2f {
    let excess = tank.densities[liquid_of(particle)] - around.density;
    let meets_syrup = max(excess, 0.0) + around.density > tank.densities.x + 1e-3;
    let contrast = abs(select(tank.densities.y, tank.densities.z, meets_syrup) - tank.densities.x);
    // The share of its surroundings that is foreign to it.
    let strangeness = abs(excess) / contrast;
    let sorting = SORTING_SPEED * sign(excess) * limited(4.0 * around.density_slope / contrast, 1.0);
    let sinking = -SEPARATION_TIME * excess / around.density * lift;
    // Only strays float or sink alone. At an interface, that would stir the liquids into each other.
    return sorting * smoothstep(0.3, 0.7, strangeness) + sinking * smoothstep(0.4, 0.7, strangeness);
}

fn mixed_dye(particle: LiquidParticle) -> vec3f {
    let first = dye_cell(particle.position) * TALLIES;
    let sum = vec3i(tallies[first + TALLY_DYE], tallies[first + TALLY_DYE + 1u], tallies[first + TALLY_DYE + 2u]);
    let mean = vec3f(sum) / max(f32(tallies[first + TALLY_DYE_WEIGHT]), 1.0);
    return mix(particle.dye, clamp(mean, vec3f(-8.0), vec3f(8.0)), tank.dye_mixing);
}

// From 1 along the middle of the brush's path in this step to 0 at its edge, and negative beyond.
fn grip_of(brush: LiquidBrush, position: vec2f) -> f32 {
    let reach = distance_to_segment(position, brush.centre - brush.velocity, brush.centre) / brush.radius;
    return 1.0 - reach * reach;
}

fn dyed(particle: LiquidParticle, dye: vec3f, brush: LiquidBrush, grip: f32) -> vec3f {
    return mix(dye, brush.dye - undyed(particle), saturate(2.0 * grip));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn advect(thread: Thread) {
    let slot = thread_index(thread);
    if slot >= tank.slots || is_vacant(particles[slot]) {
        return;
    }
    let particle = inside_tank(particles[slot]);
    let key = hash(slot) ^ hash(tank.number ^ hash(tank.seed));
    let sampled = transpose(mat2x3f(sample_faces(particle.position, 0u), sample_faces(particle.position, 1u)));
    let flow = sampled[0];
    let change = flow - sampled[1];
    let around = sample_cells(particle.position);
    let level = around.level;

    // Spray is too thin for the grid to hold, and flies freely.
    let immersion = smoothstep(0.2, 0.45, level);
    let flying = particle.velocity + tank.gravity;
    var velocity = mix(flying, mix(flow, particle.velocity + change, tank.flip), immersion);
    let lift = limited(change - tank.gravity, 2.0 * length(tank.gravity));
    // Particles that an impact has pressed onto one spot would otherwise never part.
    let jostle = scattered(key, 30u) * saturate(level - 1.4);
    let swimming = flow + drift(particle, around, lift);
    let displacement = mix(flying, swimming, immersion) + limited(sampled[2], tank.longest_shift) + jostle;

    let to_sides = min(particle.position, vec2f(tank.size) - particle.position);
    if min(min(to_sides.x, to_sides.y), wall_near(particle.position).z) < 1.0 {
        velocity /= 1.0 + SKIN_FRICTION * length(velocity) / clamp(level, 0.1, 1.0);
    }
    // The panes drag only on liquid that is held up, so that whatever falls does so at g.
    velocity /= 1.0 + tank.drag * immersion * saturate(length(lift) / max(length(tank.gravity), 1e-9));
    // Air is trapped where liquid near the surface is jolted, or slips past its neighbours.
    let violence = (length(particle.velocity - sampled[1]) + 0.5 * length(change)) / tank.foam_speed;
    let foam = foam_of(particle) * FOAM_KEPT + 0.25 * saturate(violence - 1.0) * (1.0 - smoothstep(0.75, 0.95, level));
    var traits = (particle.traits & 255u) | pack2x16unorm(vec2f(0.0, foam));
    var dye = mixed_dye(particle);

    var wanted = vec4f(displacement, velocity);
    for (var which = 0u; which < tank.floaters; which++) {
        wanted = skirt(which, particle.position, wanted, key);
    }
    let journey = travel(Journey(particle.position, wanted.zw), wanted.xy, key);
    velocity = journey.velocity;
    for (var which = 0u; which < tank.brushes; which++) {
        let brush = brushes[which];
        let grip = grip_of(brush, journey.position);
        if grip <= 0.0 {
            continue;
        }
        let away = limited((journey.position - brush.centre) / (0.3 * brush.radius), 1.0);
        switch brush.action {
            case STIR: { velocity = mix(velocity, brush.velocity, 0.4 * grip); }
            case PUSH: { velocity += away * brush.strength * grip; }
            case PULL: { velocity = mix(velocity, brush.velocity, 0.08 * grip) - away * brush.strength * grip; }
            case DYE: { dye = dyed(particle, dye, brush, grip); }
            case DRAIN: { traits = 0u; }
            default: {}
        }
    }
    particles[slot] = LiquidParticle(journey.position, limited(velocity, tank.top_speed), dye, traits);
}

// One brush alone, for a clock that is stopped.
@compute @workgroup_size(WORKGROUP_SIZE)
fn dab(thread: Thread) {
    let slot = thread_index(thread);
    if slot >= tank.slots {
        return;
    }
    let brush = brushes[0];
    let grip = grip_of(brush, particles[slot].position);
    if grip > 0.0 && brush.action == DYE {
        particles[slot].dye = dyed(particles[slot], particles[slot].dye, brush, grip);
    } else if grip > 0.0 && brush.action == DRAIN {
        particles[slot].traits = 0u;
    }
}
