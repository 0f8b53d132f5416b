// Grid to particles: each takes its new velocity, moves, and meets the brushes.

#import common/random
#import fluid/water/brush
#import fluid/water/solid
#import fluid/water/tank

@group(0) @binding(2) var<uniform> solids: array<Solid, MOST_SOLIDS>;
@group(0) @binding(3) var<storage, read_write> particles: array<WaterParticle>;
@group(0) @binding(4) var<storage> faces: array<WaterFace>;
@group(0) @binding(5) var<storage> levels: array<f32>;

// Wall stress over density × speed², typical of a turbulent boundary layer too thin for the grid.
const SKIN_FRICTION = 0.004;
const FOAM_KEPT = 0.988;
const SKIN = 0.02;

// The velocity, what it was before this step's forces, and the shift.
fn sample_faces(position: vec3f, axis: u32) -> vec3f {
    let near = face_footprint(position, axis);
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let face = faces[3u * corner_cell(near, corner) + axis];
        sum += corner_weight(near, corner) * vec3f(face.velocity, face.before, face.shift);
    }
    return sum;
}

// A cell deep inside a solid has no level, and is left out.
fn sample_level(position: vec3f) -> f32 {
    let near = centre_footprint(position);
    var sum = vec2f(0.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let level = levels[corner_cell(near, corner)];
        sum += corner_weight(near, corner) * vec2f(level, sign(level));
    }
    return sum.x / max(sum.y, 1e-6);
}

fn in_tank(position: vec3f) -> vec3f {
    return clamp(position, vec3f(SKIN), vec3f(tank.size) - SKIN);
}

fn scattered(key: u32) -> vec3f {
    return 2.0 * vec3f(random(key, 0u), random(key, 1u), random(key, 2u)) - 1.0;
}

fn clearance(position: vec3f) -> f32 {
    var nearest = 1e4;
    for (var which = 0u; which < tank.solids; which++) {
        nearest = min(nearest, -least(depths(solids[which], position)));
    }
    return nearest;
}

// Takes a position and a velocity out of any solid that they are in.
fn ejected(start: vec3f, start_velocity: vec3f) -> mat2x3f {
    var position = start;
    var velocity = start_velocity;
    for (var which = 0u; which < tank.solids; which++) {
        let solid = solids[which];
        if least(depths(solid, position)) > 0.0 {
            let surface = nearest_surface(solid, position);
            position += surface.xyz * (SKIN - surface.w);
            velocity -= surface.xyz * min(dot(velocity - velocity_at(solid, position), surface.xyz), 0.0);
        }
    }
    return mat2x3f(in_tank(position), velocity);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn advect(thread: Thread) {
    let slot = thread_index(thread);
    if slot >= tank.slots || is_vacant(particles[slot]) {
        return;
    }
    let particle = particles[slot];
    var position = particle.position;
    let sampled = transpose(mat3x3f(sample_faces(position, 0u), sample_faces(position, 1u), sample_faces(position, 2u)));
    let flow = sampled[0];
    let change = flow - sampled[1];
    let level = sample_level(position);
    let to_solid = clearance(position);

    // Spray is too thin for the grid to hold, and flies freely.
    let immersion = smoothstep(0.2, 0.45, level);
    let flying = particle.velocity + tank.gravity;
    var velocity = mix(flying, mix(flow, particle.velocity + change, tank.flip), immersion);
    // Particles that an impact has pressed onto one spot, or into a corner, would otherwise never part.
    let jostle = scattered(hash(slot) ^ hash(tank.number ^ hash(tank.seed))) * saturate(max(level - 1.4, -1.0 - to_solid));
    let displacement = mix(flying, flow, immersion) + limited(sampled[2], 1.0) + jostle;

    if least(min(position, vec3f(tank.size) - position)) < 1.0 {
        velocity /= 1.0 + SKIN_FRICTION * length(velocity) / clamp(level, 0.1, 1.0);
    }
    // Air is trapped where water near the surface is jolted, or slips past its neighbours.
    let violence = (length(particle.velocity - sampled[1]) + 0.5 * length(change)) / tank.foam_speed;
    let foam = particle.foam * FOAM_KEPT + 0.25 * saturate(violence - 1.0) * (1.0 - smoothstep(0.75, 0.95, level));

    if to_solid > length(displacement) {
        position = in_tank(position + displacement);
    } else {
        // The thinnest solid is 2.5 cells across, so a stride of one ends short of its middle.
        let legs = clamp(ceil(length(displacement)), 1.0, 16.0);
        for (var leg = 0.0; leg < legs; leg += 1.0) {
            let outside = ejected(position + displacement / legs, velocity);
            position = outside[0];
            velocity = outside[1];
        }
    }
    let is_stopped = ((position <= vec3f(SKIN)) & (velocity < vec3f(0.0)))
        | ((position >= vec3f(tank.size) - SKIN) & (velocity > vec3f(0.0)));
    velocity = select(velocity, vec3f(0.0), is_stopped);

    var is_present = 1u;
    for (var which = 0u; which < tank.brushes; which++) {
        let brush = brushes[which];
        let grip = grip_of(brush, position);
        if grip > 0.0 && brush.action == STIR {
            velocity = mix(velocity, limited(brush.swing * distance(position, brush.origin), 0.2 * tank.top_speed), 0.3 * grip);
        } else if grip > 0.0 && brush.action == DRAIN {
            is_present = 0u;
        }
    }
    particles[slot] = WaterParticle(position, saturate(foam), limited(velocity, tank.top_speed), is_present);
}
