// Keeps particles out of the floaters, which have already moved.

#import common/random
#import fluid/liquid/float/floater
#import fluid/liquid/travel

// Gives what is left of a particle's displacement and velocity. It goes in the floater's own frame, where
// nothing moves, so not even a thin hull at speed lets it through.
fn skirt(which: u32, position: vec2f, wanted: vec4f, key: u32) -> vec4f {
    let floater = floaters[which];
    let facing_before = rotated(floater.facing, direction_at(-floater.motion.z));
    var own = unrotated(facing_before, position - floater.centre + floater.motion.xy);
    var left = own_place(which, position + wanted.xy) - own;
    if !is_within_reach(which, own, length(left) + SKIN) {
        return wanted;
    }
    var velocity = wanted.zw;
    var near = outline_near(which, own);
    if near.z > length(left) + SKIN {
        return wanted;
    }
    if near.z < 0.0 {
        // The floater has just been put over it.
        own += near.xy * (random(key, 0u) * min(-near.z, 1.0) - near.z);
        near.z = 0.0;
    }
    for (var leg = 0u; leg < 24u && any(left != vec2f(0.0)); leg++) {
        let stride = limited(left, max(near.z, SAFE_STRIDE));
        left -= stride;
        own += stride;
        near = outline_near(which, own);
        if near.z < SKIN {
            own += near.xy * (SKIN - near.z);
            left -= near.xy * min(dot(left, near.xy), 0.0);
            let normal = rotated(floater.facing, near.xy);
            let advance = dot(floater.motion, vec3f(normal, perp_dot(own, near.xy)));
            velocity += normal * max(advance - dot(velocity, normal), 0.0);
        }
    }
    return vec4f(floater.centre + rotated(floater.facing, own) - position, velocity);
}
