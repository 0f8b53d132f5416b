// Adds up the sparks' streaks by blending. Each instance draws one point of every streak.

#webgl_only
#import common/random
#import fluid/sparks/streak
#import fluid/square

// The steps by which the picture trails the state.
@group(0) @binding(1) var<uniform> lag: f32;

struct Square {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    @location(1) speed: f32,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) point: u32,
    @location(0) motion: vec4f,
    // How far the picture moves it in a step.
    @location(1) drift: vec2f,
) -> Square {
    let streak = streak_of(Spark(motion.xy - lag * drift, motion.zw));
    // As in trails.wgsl, a lone point lies anywhere on its streak.
    let share = select(f32(point) / f32(streak.points), random(index, 0u), look.points == 1u);
    let place = folded(streak.head - share * streak.span - 0.5, look.size);
    return Square(square_position(place, look.size, point >= streak.points), place, streak.speed);
}

// Weight, and weight × speed.
@fragment
fn splat(square: Square) -> @location(0) vec4f {
    return bilinear_share(square.place, square.position) * vec4f(1.0, square.speed, 0.0, 0.0);
}
