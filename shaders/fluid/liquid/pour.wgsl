// Puts new particles into the lowest vacant slots. Counting the vacancies first, where a free list
// would hand them out in any order, keeps a run repeatable.

#import common/random
#import fluid/liquid/brush
#import fluid/liquid/pocket
#import fluid/liquid/tank

@group(0) @binding(2) var<storage, read_write> particles: array<LiquidParticle>;
@group(0) @binding(3) var<storage, read_write> vacancies: array<u32>;
@group(0) @binding(4) var<storage> pockets: array<u32>;
@group(0) @binding(5) var<storage> pocket_sums: array<i32>;

const BLOCK = 256u;

fn block_end(block: u32) -> u32 {
    return min((block + 1u) * BLOCK, tank.slots);
}

@compute @workgroup_size(64)
fn count_vacancies(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x * BLOCK >= tank.slots {
        return;
    }
    var count = 0u;
    for (var slot = thread.x * BLOCK; slot < block_end(thread.x); slot++) {
        count += u32(is_vacant(particles[slot]));
    }
    vacancies[thread.x] = count;
}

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
fn fill_vacancies(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x * BLOCK >= tank.slots || vacancies[thread.x] == 0u {
        return;
    }
    var number = 0u;
    for (var block = 0u; block < thread.x && number < tank.newcomers; block++) {
        number += vacancies[block];
    }
    for (var slot = thread.x * BLOCK; slot < block_end(thread.x) && number < tank.newcomers; slot++) {
        if is_vacant(particles[slot]) {
            particles[slot] = newcomer(number);
            number++;
        }
    }
}
