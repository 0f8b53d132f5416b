// The streams of the taps and the Pour tool.

#import common/random
#import fluid/vacancies
#import fluid/water/brush
#import fluid/water/tank

@group(0) @binding(2) var<storage, read_write> particles: array<WaterParticle>;

// A brush's particles fill the cylinder that its stream covers in one step.
fn newcomer(number: u32) -> WaterParticle {
    var rank = number;
    var which = 0u;
    for (; which + 1u < tank.brushes && rank >= brushes[which].count; which++) {
        rank -= brushes[which].count;
    }
    let brush = brushes[which];
    let even = fract(f32(rank) * vec2f(0.754878, 0.569840) + vec2f(random(tank.number, tank.seed), random(tank.seed, tank.number + 1u)));
    let aim = normalize(brush.direction);
    let sideways = normalize(cross(aim, select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), abs(aim.z) > 0.7)));
    let across = sqrt(even.x) * (cos(6.283185 * even.y) * sideways + sin(6.283185 * even.y) * cross(aim, sideways));
    let position = brush.origin + brush.radius * across + brush.direction * (f32(rank) + 0.5) / f32(brush.count);
    return WaterParticle(clamp(position, vec3f(0.0), vec3f(tank.size)), 0.0, brush.direction, 1u);
}

@compute @workgroup_size(64)
fn count_vacancies(@builtin(global_invocation_id) thread: vec3u) {
    count_block(thread.x);
}

@compute @workgroup_size(64)
fn fill_vacancies(@builtin(global_invocation_id) thread: vec3u) {
    fill_block(thread.x);
}
