// The streams of the taps and the Pour tool.

#import common/random
#import fluid/liquid/brush
#import fluid/liquid/pocket
#import fluid/liquid/tank
#import fluid/vacancies

@group(0) @binding(2) var<storage, read_write> particles: array<LiquidParticle>;
@group(0) @binding(4) var<storage> pockets: array<u32>;
@group(0) @binding(5) var<storage> pocket_sums: array<i32>;

// As the last step found it.
fn is_pocket_full(position: vec2f) -> bool {
    let cell = cell_index(vec2u(clamp(position, vec2f(0.0), vec2f(tank.size - 1u))));
    return pocket_sums[pockets[cell] * POCKET_SUMS + POCKET_EXCESS] > 0;
}

// A brush's particles fill the strip that its stream covers in one step. A full pocket takes none.
fn newcomer(number: u32) -> LiquidParticle {
    var rank = number;
    var which = 0u;
    for (; which + 1u < tank.brushes && rank >= brushes[which].count; which++) {
        rank -= brushes[which].count;
    }
    let brush = brushes[which];
    let across = 2.0 * fract(f32(rank) * 0.618034 + random(tank.number, tank.seed)) - 1.0;
    let sideways = normalize(vec2f(-brush.velocity.y, brush.velocity.x));
    let downstream = (f32(rank) + 0.5) / f32(brush.count) - 0.5;
    let position = brush.centre + sideways * across * brush.radius + brush.velocity * downstream;
    let traits = select(brush.liquid + 1u, 0u, is_pocket_full(brush.centre) || is_pocket_full(position));
    return LiquidParticle(clamp(position, vec2f(0.0), vec2f(tank.size)), brush.velocity, brush.dye, traits);
}

@compute @workgroup_size(64)
fn count_vacancies(@builtin(global_invocation_id) thread: vec3u) {
    count_block(thread.x);
}

@compute @workgroup_size(64)
fn fill_vacancies(@builtin(global_invocation_id) thread: vec3u) {
    fill_block(thread.x);
}
