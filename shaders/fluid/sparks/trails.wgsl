// Draws sparks by adding them to a tally for each pixel, which takes millions more easily than
// the rasteriser does, and lays that over the fading trails.

#import common/dispatch
#import common/random
#import fluid/sparks/look
#import fluid/sparks/spark

// For each pixel: weight, and weight × speed.
@group(0) @binding(1) var<storage, read_write> tallies: array<atomic<u32>>;
@group(0) @binding(2) var<storage> sparks: array<Spark>;
@group(0) @binding(3) var before: texture_2d<f32>;
@group(0) @binding(4) var after: texture_storage_2d<rgba16float, write>;

// Small enough that every spark there can be fits on one pixel.
const FULL_WEIGHT = 255.0;

fn add(pixel: vec2u, weight: f32, speed: f32) {
    let inside = min(pixel, look.size - 1u);
    let first = 2u * (inside.y * look.size.x + inside.x);
    let whole = round(weight * FULL_WEIGHT);
    atomicAdd(&tallies[first], u32(whole));
    atomicAdd(&tallies[first + 1u], u32(round(whole * speed)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat(thread: Thread) {
    let index = thread_index(thread);
    if index >= arrayLength(&sparks) {
        return;
    }
    let spark = sparks[index];
    let speed = saturate(length(spark.velocity) / TOP_SPEED);
    let scale = vec2f(look.size) / look.screen * vec2f(1.0, -1.0);
    let head = spark.position * scale + look.origin * abs(scale);
    let streak = spark.velocity * look.exposure * scale;
    if look.points == 1u {
        // Anywhere on the streak. Sparks leave a wall only on whole steps, so their heads form stripes.
        add(vec2u(max(head - streak * random(index, 0u), vec2f(0.0))), 1.0, speed);
        return;
    }
    let points = clamp(u32(ceil(length(streak))), 1u, look.points);
    for (var point = 0u; point < points; point++) {
        let place = max(head - streak * f32(point) / f32(points) - 0.5, vec2f(0.0));
        let high = fract(place);
        let low = 1.0 - high;
        add(vec2u(place), low.x * low.y, speed);
        add(vec2u(place) + vec2u(1u, 0u), high.x * low.y, speed);
        add(vec2u(place) + vec2u(0u, 1u), low.x * high.y, speed);
        add(vec2u(place) + vec2u(1u, 1u), high.x * high.y, speed);
    }
}

@compute @workgroup_size(16, 8)
fn trail(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= look.size) {
        return;
    }
    let first = 2u * (thread.y * look.size.x + thread.x);
    let weight = f32(atomicLoad(&tallies[first]));
    let speed = f32(atomicLoad(&tallies[first + 1u])) / max(weight, 1.0);
    let cover = 1.0 - exp(-look.gain * weight / FULL_WEIGHT);

    let old = max(textureLoad(before, thread.xy, 0) * look.kept - look.lost, vec4f(0.0));
    // The shares of the slow and the fast colour, so that old trails follow a new theme. Alpha is
    // brightness. The brighter wins, where a sum would depend on the refresh rate.
    let fresh = vec4f(1.0 - speed, speed, 0.0, 1.0) * (0.5 + 0.5 * speed) * cover;
    textureStore(after, thread.xy, select(old, fresh, fresh.a > old.a));
}
