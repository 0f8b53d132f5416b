// Where a body is on the screen.

#import galaxy/view/look

struct Sight {
    pixel: vec2f,
    // From the eye.
    distance: f32,
    is_seen: bool,
}

// `offset` is from the anchor. Anything within `margin` pixels of the screen is seen.
fn sight(offset: vec3f, margin: f32) -> Sight {
    let seen = (offset - look.aim) * mat3x3f(look.right, look.down, look.forward) + vec3f(0.0, 0.0, look.distance);
    let pixel = look.centre + seen.xy * (look.focal / max(seen.z, 1e-20));
    return Sight(pixel, length(seen), seen.z > 0.0 && all(pixel >= vec2f(-margin)) && all(pixel < look.size + margin));
}

// How far past the camera's target, in extents.
fn depth_of(seen: Sight) -> f32 {
    return clamp((seen.distance - look.distance) / look.extent, -4.0, 4.0);
}

// A body's light relative to that at the reference distance. A body is no point, so from close by
// its light spreads too thin to see.
fn nearness(seen: Sight) -> f32 {
    let squared = seen.distance * seen.distance;
    let blurred = squared + 200.0 * look.spacing * look.spacing;
    return min(look.reference * look.reference / blurred * (squared / blurred), 200.0);
}
