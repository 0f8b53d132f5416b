// Smooths the grid into the texture that rays are marched through.

#import fluid/water/view/look

@group(0) @binding(2) var<storage> tallies: array<Tally>;
@group(0) @binding(3) var<storage> openings: array<vec4f>;
@group(0) @binding(4) var<storage> solution: array<vec2f>;
// Level, foam, speed in m/s, and the share of the colour scale.
@group(0) @binding(5) var field: texture_storage_3d<rgba16float, write>;

const STEPS_PER_SECOND = 120.0;

@compute @workgroup_size(WORKGROUP_SIZE)
fn smooth_out(thread: Thread) {
    let place = unfolded(thread_index(thread), tank.size);
    if place.z >= tank.size.z {
        return;
    }
    let cell = cell_index(place);
    // Volume, foam, pressure and open space.
    var sum = vec4f(0.0);
    var momentum = vec3f(0.0);
    var weight = vec3f(1.0);
    for (var number = 0u; number < 27u; number++) {
        let near = nearby(cell, number);
        let tally = tallies[near];
        let share = nearness(number, 2.5);
        let volume = f32(tally.volume) / FIXED_ONE;
        sum += share * vec4f(volume, f32(tally.foam) / FIXED_ONE, volume * solution[near].x, openings[near].w);
        momentum += share * vec3f(tally.momentum);
        weight += share * vec3f(tally.weight);
    }
    let speed = length(momentum / weight) * tank.top_speed;
    let means = sum.yz / max(sum.x, 1e-3);
    let mapped = select(speed, means.y, look.mode == PRESSURE_VIEW) / look.full_scale;
    textureStore(field, place, vec4f(sum.x / max(sum.w, 0.5), means.x, speed * STEPS_PER_SECOND / look.metre, saturate(mapped)));
}
