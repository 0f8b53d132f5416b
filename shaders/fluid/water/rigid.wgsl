// Moves the solids, and keeps them out of the walls and out of each other.

#import fluid/water/solid
#import fluid/water/tank

// The one after the last is all zeros, and stands for the tank.
@group(0) @binding(1) var<storage, read_write> solids: array<Solid>;
@group(0) @binding(2) var<uniform> responses: array<Response, MOST_SOLIDS>;

// Solids stay this far apart, so that water can get between them.
const GAP = 0.15;
const FRICTION = 0.4;
const ROUNDS = 6u;
// Pressure alone would let a ball spin for ever.
const SPIN_KEPT = 0.997;

// Before the pressure solve. It expects last step's support, so a sunken solid does not seem to fall.
@compute @workgroup_size(MOST_SOLIDS)
fn accelerate(@builtin(local_invocation_index) which: u32) {
    let solid = solids[which];
    if which == tank.held {
        solids[which].velocity = mix(solid.velocity, limited(0.3 * (tank.hand - solid.centre), 0.2 * tank.top_speed), 0.5) + solid.support;
        solids[which].spin = 0.9 * solid.spin + solid.support_spin;
    } else if solid.inverse_mass > 0.0 {
        solids[which].velocity += tank.gravity + solid.support;
        solids[which].spin = SPIN_KEPT * solid.spin + solid.support_spin;
    }
}

// The speed that a unit impulse gives the point where it acts.
fn give(solid: Solid, point: vec3f, direction: vec3f) -> f32 {
    let torque = cross(point - solid.centre, direction);
    return solid.inverse_mass + dot(torque, spin_from(solid, torque));
}

fn kick(which: u32, point: vec3f, impulse: vec3f) {
    let solid = solids[which];
    solids[which].velocity += solid.inverse_mass * impulse;
    solids[which].spin += spin_from(solid, cross(point - solid.centre, impulse));
}

// A ball of `radius` on one solid may close its distance to the other in this step, but no more.
// `surface` is the other's normal and distance, from the ball's centre.
fn touch(one: u32, other: u32, centre: vec3f, radius: f32, surface: vec4f) {
    let normal = surface.xyz;
    let gap = surface.w - radius - GAP;
    let point = centre - radius * normal;
    let relative = velocity_at(solids[one], point) - velocity_at(solids[other], point);
    let lack = select(-gap, min(-0.2 * gap, 0.02 * tank.top_speed), gap < 0.0) - dot(relative, normal);
    if lack <= 0.0 {
        return;
    }
    let slip = relative - normal * dot(relative, normal);
    let tangent = direction_of(slip);
    let push = lack / (give(solids[one], point, normal) + give(solids[other], point, normal));
    let grip = min(FRICTION * push, length(slip) / (give(solids[one], point, tangent) + give(solids[other], point, tangent)));
    kick(one, point, normal * push - tangent * grip);
    kick(other, point, tangent * grip - normal * push);
}

// A ball meets things by its centre and radius, and a box by a lattice of 27 points.
fn meet(one: u32, other: u32) {
    let solid = solids[one];
    let is_ball = solid.shape == BALL;
    let radius = select(0.0, solid.half_size.x, is_ball);
    for (var number = 0u; number < select(27u, 1u, is_ball); number++) {
        let offset = select(vec3f(unfolded(number, vec3u(3u))) - 1.0, vec3f(0.0), is_ball);
        let point = solid.centre + turned(solid.rotation, offset * solid.half_size);
        if other < MOST_SOLIDS {
            touch(one, other, point, radius, nearest_surface(solids[other], point));
        } else if is_ball || product(offset) != 0.0 {
            for (var axis = 0u; axis < 3u; axis++) {
                let inward = select(-1.0, 1.0, 2.0 * point[axis] < f32(tank.size[axis]));
                let distance = min(point[axis], f32(tank.size[axis]) - point[axis]);
                touch(one, other, point, radius, vec4f(inward * vec3f(unit(axis)), distance));
            }
        }
    }
}

fn may_meet(one: Solid, other: Solid) -> bool {
    let reach = extent(one) + extent(other) + abs(one.velocity - other.velocity) + 1.0;
    let is_ball_s_turn = one.shape != BALL && other.shape == BALL;
    return one.inverse_mass + other.inverse_mass > 0.0 && !is_ball_s_turn && all(abs(one.centre - other.centre) < reach);
}

fn drift(which: u32) {
    let solid = solids[which];
    let longest = greatest(solid.half_size);
    let velocity = limited(solid.velocity, tank.top_speed);
    let spin = limited(solid.spin, min(0.5, tank.top_speed / longest));
    let turning = vec4f(solid.rotation.w * spin + cross(spin, solid.rotation.xyz), -dot(spin, solid.rotation.xyz));
    // A blow is over by the next step, so only as much as a weight needs is carried on.
    let weight = 2.0 * length(tank.gravity);
    solids[which] = Solid(
        clamp(solid.centre + velocity, vec3f(0.0), vec3f(tank.size)),
        solid.shape,
        solid.half_size,
        solid.inverse_mass,
        normalize(solid.rotation + 0.5 * turning),
        velocity,
        spin,
        limited(solid.velocity + solid.support, weight),
        limited(solid.spin + solid.support_spin, weight / longest),
    );
}

// After the pressure solve. There are few solids, and contacts settle soonest one at a time.
@compute @workgroup_size(1)
fn settle() {
    for (var which = 0u; which < tank.solids; which++) {
        solids[which].velocity += responses[which].velocity - solids[which].support;
        solids[which].spin += responses[which].spin - solids[which].support_spin;
        // `drift` adds the motion after the contacts, which leaves what they did.
        solids[which].support = -solids[which].velocity * f32(solids[which].inverse_mass > 0.0);
        solids[which].support_spin = -solids[which].spin;
    }
    for (var round = 0u; round < ROUNDS; round++) {
        for (var one = 0u; one < tank.solids; one++) {
            for (var other = 0u; other <= tank.solids; other++) {
                let is_tank = other == tank.solids;
                if select(other != one && may_meet(solids[one], solids[other]), solids[one].inverse_mass > 0.0, is_tank) {
                    meet(one, select(other, MOST_SOLIDS, is_tank));
                }
            }
        }
    }
    for (var which = 0u; which < tank.solids; which++) {
        if solids[which].inverse_mass > 0.0 {
            drift(which);
        } else {
            solids[which].centre += solids[which].velocity;
        }
    }
}
