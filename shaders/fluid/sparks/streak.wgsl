// The streak that a spark leaves in one picture, and how streaks become trails.

#import fluid/sparks/look
#import fluid/sparks/spark

// In pixels of the trails.
struct Streak {
    head: vec2f,
    // From its tail.
    span: vec2f,
    // Each has a weight of 1.
    points: u32,
    // As a share of the top speed.
    speed: f32,
}

fn streak_of(spark: Spark) -> Streak {
    let scale = vec2f(look.size) / look.screen * vec2f(1.0, -1.0);
    let span = spark.velocity * look.exposure * scale;
    return Streak(
        spark.position * scale + look.origin * abs(scale),
        span,
        clamp(u32(ceil(length(span))), 1u, look.points),
        saturate(length(spark.velocity) / TOP_SPEED),
    );
}

// A pixel of the trails, under streaks of this weight and mean speed.
fn trailed(before: vec4f, weight: f32, speed: f32) -> vec4f {
    let cover = 1.0 - exp(-look.gain * weight);
    let old = max(before * look.kept - look.lost, vec4f(0.0));
    // The shares of the slow and the fast colour, so that old trails follow a new theme. Alpha is
    // brightness. The brighter wins, where a sum would depend on the refresh rate.
    let fresh = vec4f(1.0 - speed, speed, 0.0, 1.0) * (0.5 + 0.5 * speed) * cover;
    return select(old, fresh, fresh.a > old.a);
}
