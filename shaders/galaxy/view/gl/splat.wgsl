// Adds every body's light and dust to a grid, by blending points. The bodies come first, and then two
// points for each wisp of gas.

#import galaxy/life
#import galaxy/view/gl/bodies
#import galaxy/view/light
#import galaxy/view/look
#import galaxy/view/sight
#webgl_only

// The ids of the gas, four to a texel.
@group(0) @binding(4) var gas_ids: texture_2d<u32>;

// Of one point. Their sum must fit a 16-bit float.
const BRIGHTEST = 2e3;
const OFF_SCREEN = vec4f(2.0, 2.0, 0.0, 1.0);

struct Point {
    @builtin(position) position: vec4f,
    @location(0) stars: vec4f,
    @location(1) gas: vec4f,
}

struct Sums {
    @location(0) stars: vec4f,
    @location(1) gas: vec4f,
}

fn point_of(deposit: Deposit, layer: u32, is_wanted: bool) -> Point {
    let light = brightness_of(vec4f(deposit.amounts * (QUANTA * nearness(deposit.seen)), 1.0), layer, BRIGHTEST);
    let position = select(OFF_SCREEN, clip_position(deposit.seen.pixel), is_wanted && deposit.seen.is_seen);
    return Point(position, light * f32(layer == 0u), light * f32(layer == 1u));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    if index < look.count {
        let life = life_of(index);
        return point_of(starlight_of(index, life), 0u, index % look.stride == 0u && kind_of(life) != DARK && !is_dusty(life));
    }
    let point = index - look.count;
    let rank = point / 2u / look.wisps;
    let id = textureLoad(gas_ids, texel_of(rank / 4u), 0)[rank % 4u];
    let wisp = wisp_of(cloud_of(id, life_of(id)), point / 2u % look.wisps);
    var deposit = wisp.dust;
    if point % 2u == 1u {
        deposit = wisp.glow;
    }
    return point_of(deposit, 1u, id % look.stride == 0u);
}

@fragment
fn splat(point: Point) -> Sums {
    return Sums(point.stars, point.gas);
}
