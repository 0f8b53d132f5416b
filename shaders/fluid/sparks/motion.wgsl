// Each step: gravity, the pointers' push, the speed clamp, the move and the bounce.

#import common/dispatch
#import common/random
#import fluid/sparks/spark

struct SparkStep {
    arena: vec2f,
    // How much the arena has just grown.
    stretch: vec2f,
    gravity: vec2f,
    duration: f32,
    push: f32,
    pointers: u32,
    seed: u32,
}

@group(0) @binding(0) var<uniform> rules: SparkStep;
@group(0) @binding(1) var<storage, read_write> sparks: array<Spark>;
// Position, and 1 to push or -1 to pull.
@group(0) @binding(2) var<uniform> pointers: array<vec4f, 10>;

const REACH = 200.0;
const RESTITUTION = 0.9;

// A whirl that fills the arena, so that there is a pattern to watch at any count.
@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter(thread: Thread) {
    let index = thread_index(thread);
    if index >= arrayLength(&sparks) {
        return;
    }
    let key = index ^ hash(rules.seed);
    let place = vec2f(random(key, 0u), random(key, 1u));
    let whirl = vec2f(0.5 - place.y, place.x - 0.5) * 900.0;
    let stray = (vec2f(random(key, 2u), random(key, 3u)) - 0.5) * 40.0;
    sparks[index] = Spark(place * rules.arena, whirl + stray);
}

// Keeps the pattern whole when the arena changes, as when a panel opens.
@compute @workgroup_size(WORKGROUP_SIZE)
fn refit(thread: Thread) {
    let index = thread_index(thread);
    if index < arrayLength(&sparks) {
        sparks[index].position = min(sparks[index].position * rules.stretch, rules.arena);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn advance(thread: Thread) {
    let index = thread_index(thread);
    if index >= arrayLength(&sparks) {
        return;
    }
    let spark = sparks[index];
    var acceleration = rules.gravity;
    for (var which = 0u; which < rules.pointers; which++) {
        let away = spark.position - pointers[which].xy;
        let squared = dot(away, away);
        if squared < REACH * REACH {
            acceleration += pointers[which].z * rules.push * away / max(squared, 1.0);
        }
    }
    var velocity = spark.velocity + acceleration * rules.duration;
    velocity *= TOP_SPEED / max(length(velocity), TOP_SPEED);
    let moved = spark.position + velocity * rules.duration;
    let inside = clamp(moved, vec2f(0.0), rules.arena);
    sparks[index] = Spark(inside, select(velocity, -RESTITUTION * velocity, inside != moved));
}
