// Moves the floaters, and keeps them out of the walls and out of each other.

#import fluid/liquid/clearance
#import fluid/liquid/float/floater
#import fluid/liquid/tank

// A point of one floater that may meet something in this step.
struct Contact {
    point: vec2f,
    // Away from what it meets. Zero if that is too far off.
    normal: vec2f,
    // So far, along the normal and across it.
    impulse: vec2f,
    one: u32,
    // `one` again for a wall.
    other: u32,
    // The least speed along the normal.
    parting: f32,
}

@group(0) @binding(1) var<storage, read_write> floaters: array<Floater>;
@group(0) @binding(2) var<storage, read_write> contacts: array<Contact>;
@group(0) @binding(3) var<storage> clearances: array<f32>;

// The points of each floater that look for contacts.
const FEELERS = 128u;
// Floaters keep this far from everything, so that liquid can get under them.
const GAP = 0.5;
const FRICTION = 0.4;
const ROUNDS = 8u;
// Of the liquid's top speed.
const FASTEST = 0.3;

// In its own frame: a place on its line and the radius there, or for a ball a place on its surface.
fn feeler(which: u32, number: u32) -> vec3f {
    let count = outlines[which].edge_count;
    let edge = outlines[which].edges[number % count];
    if count == 1u && all(edge.xy == edge.zw) {
        return vec3f(edge.xy + outlines[which].radius * direction_at(6.2831853 * f32(number) / f32(FEELERS)), 0.0);
    }
    return vec3f(mix(edge.xy, edge.zw, saturate(f32(number / count) / f32(FEELERS / count - 1u))), outlines[which].radius);
}

// Of its fastest point, at most.
fn speed_of(which: u32) -> f32 {
    return length(floaters[which].motion.xy) + abs(floaters[which].motion.z) * length(outlines[which].half_size);
}

fn glass_near(place: vec2f) -> vec3f {
    let gaps = min(place, vec2f(tank.size) - place);
    let inward = select(vec2f(-1.0), vec2f(1.0), 2.0 * place < vec2f(tank.size));
    return select(vec3f(0.0, inward.y, gaps.y), vec3f(inward.x, 0.0, gaps.x), gaps.x < gaps.y);
}

@compute @workgroup_size(64)
fn feel(@builtin(global_invocation_id) thread: vec3u) {
    let one = thread.x / FEELERS;
    let own = feeler(one, thread.x % FEELERS);
    let place = floaters[one].centre + rotated(floaters[one].facing, own.xy);
    var reach = own.z + GAP + 1.0;
    for (var which = 0u; which < tank.floaters; which++) {
        reach = max(reach, own.z + GAP + 1.0 + speed_of(one) + speed_of(which));
    }
    var nearest = select(glass_near(place), wall_near(place), wall_near(place).z < glass_near(place).z);
    var other = one;
    for (var which = 0u; which < tank.floaters; which++) {
        let near = floater_near(which, place, reach);
        if which != one && near.z < min(nearest.z, reach) {
            nearest = near;
            other = which;
        }
    }
    let normal = select(vec2f(0.0), nearest.xy / max(length(nearest.xy), 1e-6), nearest.z < reach);
    // It may close a gap in this step, but no more. An overlap is undone gently.
    let gap = nearest.z - own.z - GAP;
    let parting = select(-gap, min(-0.2 * gap, 0.02 * tank.top_speed), gap < 0.0);
    contacts[thread.x] = Contact(place - own.z * normal, normal, vec2f(0.0), one, other, parting);
}

// Changes an impulse, within bounds, so that the two part at `speed` along `direction`. Returns the new one.
fn push(contact: Contact, direction: vec2f, speed: f32, impulse: f32, bounds: vec2f) -> f32 {
    let on_one = load_of(contact.one, contact.point, direction);
    let on_other = load_of(contact.other, contact.point, -direction) * f32(contact.other != contact.one);
    let give_of_one = outlines[contact.one].give * on_one;
    let give_of_other = outlines[contact.other].give * on_other;
    let lack = speed - dot(on_one, floaters[contact.one].motion) - dot(on_other, floaters[contact.other].motion);
    let next = clamp(impulse + lack / (dot(on_one, give_of_one) + dot(on_other, give_of_other)), bounds.x, bounds.y);
    floaters[contact.one].motion += (next - impulse) * give_of_one;
    floaters[contact.other].motion += (next - impulse) * give_of_other;
    return next;
}

// `reach` is that of its furthest point.
fn limited_motion(motion: vec3f, speed: f32, reach: f32) -> vec3f {
    let spin = min(speed / reach, 0.3);
    return vec3f(limited(motion.xy, speed), clamp(motion.z, -spin, spin));
}

// Contacts settle soonest one at a time.
@compute @workgroup_size(1)
fn settle() {
    var count = 0u;
    for (var number = 0u; number < FEELERS * tank.floaters; number++) {
        if any(contacts[number].normal != vec2f(0.0)) {
            contacts[count] = contacts[number];
            count++;
        }
    }
    for (var turn = 0u; turn < ROUNDS * count; turn++) {
        let contact = contacts[turn % count];
        let pressing = push(contact, contact.normal, contact.parting, contact.impulse.x, vec2f(0.0, 1e30));
        let across = vec2f(-contact.normal.y, contact.normal.x);
        let rubbing = push(contact, across, 0.0, contact.impulse.y, FRICTION * vec2f(-pressing, pressing));
        contacts[turn % count].impulse = vec2f(pressing, rubbing);
    }
    for (var which = 0u; which < tank.floaters; which++) {
        let floater = floaters[which];
        let reach = length(outlines[which].half_size);
        let motion = limited_motion(floater.motion, FASTEST * tank.top_speed, reach);
        floaters[which] = Floater(
            clamp(floater.centre + motion.xy, vec2f(0.0), vec2f(tank.size)),
            normalize(rotated(floater.facing, direction_at(motion.z))),
            motion,
            floater.is_held,
            // A blow is over by the next step, so only as much as a weight needs is carried on.
            limited_motion(floater.motion + floater.support, 2.0 * length(tank.gravity), reach),
        );
    }
}
