// Draws sparks by adding them to a tally for each pixel, which takes millions more easily than
// the rasteriser does, and lays that over the fading trails.

#import common/dispatch
#import common/random
#import fluid/sparks/streak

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
    let streak = streak_of(sparks[index]);
    if look.points == 1u {
        // Anywhere on the streak. Sparks leave a wall only on whole steps, so their heads form stripes.
        add(vec2u(max(streak.head - streak.span * random(index, 0u), vec2f(0.0))), 1.0, streak.speed);
        return;
    }
    for (var point = 0u; point < streak.points; point++) {
        let place = max(streak.head - streak.span * f32(point) / f32(streak.points) - 0.5, vec2f(0.0));
        let high = fract(place);
        let low = 1.0 - high;
        add(vec2u(place), low.x * low.y, streak.speed);
        add(vec2u(place) + vec2u(1u, 0u), high.x * low.y, streak.speed);
        add(vec2u(place) + vec2u(0u, 1u), low.x * high.y, streak.speed);
        add(vec2u(place) + vec2u(1u, 1u), high.x * high.y, streak.speed);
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
    textureStore(after, thread.xy, trailed(textureLoad(before, thread.xy, 0), weight / FULL_WEIGHT, speed));
}
