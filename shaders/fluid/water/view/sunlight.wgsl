// Shadows and caustics. A grid of the sun's rays is bent by the surface and added up where it lands.

#import fluid/water/view/rays

// For each texel: the light, and that times the metres of water that it has crossed.
@group(0) @binding(5) var<storage, read_write> sums: array<atomic<u32>>;
// The sun's light, and the depth of water overhead.
@group(0) @binding(6) var sunlight: texture_storage_2d<rgba16float, write>;

// Rays are also aimed this many texels beyond the floor's edges, from where the surface bends them in.
const MARGIN = 24u;
const ONE_RAY = 4096.0;

@compute @workgroup_size(8, 8)
fn shine(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= look.texels + 2u * MARGIN) {
        return;
    }
    let texel = vec2f(tank.size.xz) / vec2f(look.texels);
    let aim = (vec2f(thread.xy) + 0.5 - f32(MARGIN)) * texel;
    var origin = vec3f(aim.x, 0.0, aim.y) + SUN * f32(tank.size.y) / SUN.y;
    var direction = -SUN;
    var stop = nearest_opaque(origin, direction);
    var wet = 0.0;
    var light = ONE_RAY;
    let to_water = crossing(origin, direction, vec2f(0.0, stop.x), false);
    if to_water < NEVER {
        origin += to_water * direction;
        light *= 1.0 - 0.6 * saturate(field_at(origin).y);
        direction = refract(direction, surface_normal(origin, 0.045), 1.0 / REFRACTIVE_INDEX);
        stop = nearest_opaque(origin, direction);
        wet = min(crossing(origin, direction, vec2f(0.5, min(stop.x, 2.0 * f32(tank.size.y))), true), stop.x);
    }
    if stop.x >= NEVER || (stop.y != FLOOR && solids[u32(max(stop.y, 0.0))].inverse_mass > 0.0) {
        return;
    }
    let landing = (origin + stop.x * direction).xz / texel - 0.5;
    for (var corner = 0u; corner < 4u; corner++) {
        let onto = floor(landing) + vec2f(corner_of(corner).xy);
        let shares = 1.0 - abs(landing - onto);
        if all(onto >= vec2f(0.0)) && all(onto < vec2f(look.texels)) {
            let first = 2u * (u32(onto.y) * look.texels.x + u32(onto.x));
            atomicAdd(&sums[first], u32(light * shares.x * shares.y));
            atomicAdd(&sums[first + 1u], u32(light * shares.x * shares.y * wet / look.metre));
        }
    }
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) thread: vec3u) {
    if any(thread.xy >= look.texels) {
        return;
    }
    var sum = vec2f(0.0);
    for (var number = 0u; number < 9u; number++) {
        let near = clamp(thread.xy + unfolded(number, vec3u(3u)).xy, vec2u(1u), look.texels) - 1u;
        let first = 2u * (near.y * look.texels.x + near.x);
        sum += nearness(number, 2.0) * vec2f(vec2u(atomicLoad(&sums[first]), atomicLoad(&sums[first + 1u])));
    }
    let light = min(sum.x / (16.0 * ONE_RAY), 5.0);
    let foot = (vec2f(thread.xy) + 0.5) * vec2f(tank.size.xz) / vec2f(look.texels);
    var depth = 0.0;
    for (var height = 1.0; height < f32(tank.size.y); height += 2.0) {
        depth += 2.0 * saturate(field_at(vec3f(foot.x, height, foot.y)).x);
    }
    textureStore(sunlight, thread.xy, vec4f(light * transmission(look.metre * sum.y / max(sum.x, 1.0)), depth));
}
