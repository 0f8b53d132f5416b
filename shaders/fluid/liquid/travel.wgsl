// Moves a particle without ever letting it through a wall.

#import common/random
#import fluid/liquid/clearance
#import fluid/liquid/tank

// The thinnest wall is 2.5 cells across, so a stride this long ends well short of its middle.
const SAFE_STRIDE = 0.5;
const SKIN = 0.02;

struct Journey {
    position: vec2f,
    velocity: vec2f,
}

fn in_tank(position: vec2f) -> vec2f {
    return clamp(position, vec2f(SKIN), vec2f(tank.size) - SKIN);
}

fn outward(wall: vec3f) -> vec2f {
    return wall.xy / max(length(wall.xy), 1e-6);
}

fn scattered(key: u32, stream: u32) -> vec2f {
    return 2.0 * vec2f(random(key, 2u * stream), random(key, 2u * stream + 1u)) - 1.0;
}

// For a particle over which a wall has just been drawn: the nearest way out, or failing that, any.
fn escape(position: vec2f, key: u32) -> vec2f {
    let wall = wall_near(position);
    var place = in_tank(position + outward(wall) * (0.5 * random(key, 0u) + SKIN - wall.z));
    for (var attempt = 1u; attempt < 24u && wall_near(place).z < 0.0; attempt++) {
        place = in_tank(position + scattered(key, attempt) * exp2(0.5 * f32(attempt)));
    }
    return select(position, place, wall_near(place).z >= 0.0);
}

fn travel(start: Journey, displacement: vec2f, key: u32) -> Journey {
    var position = start.position;
    var velocity = start.velocity;
    var wall = wall_near(position);
    let is_buried = wall.z < 0.0;
    if is_buried {
        position = escape(position, key);
    }
    var left = select(displacement, vec2f(0.0), is_buried);
    for (var leg = 0u; leg < 48u && any(left != vec2f(0.0)); leg++) {
        let reach = max(wall.z, SAFE_STRIDE);
        let stride = select(limited(left, reach), left, length(left) <= reach);
        left -= stride;
        var next = in_tank(position + stride);
        wall = wall_near(next);
        if wall.z < SKIN {
            let normal = outward(wall);
            next = in_tank(next + normal * (SKIN - wall.z));
            left -= normal * min(dot(left, normal), 0.0);
            velocity -= normal * min(dot(velocity, normal), 0.0);
            wall = wall_near(next);
            if wall.z < 0.0 {
                // Wedged in a corner.
                break;
            }
        }
        position = next;
    }
    let is_stopped = ((position <= vec2f(SKIN)) & (velocity < vec2f(0.0)))
        | ((position >= vec2f(tank.size) - SKIN) & (velocity > vec2f(0.0)));
    return Journey(position, select(velocity, vec2f(0.0), is_stopped & vec2(!is_buried)));
}
