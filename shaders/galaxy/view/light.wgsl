// What each body adds to the diffuse light and the dust. Import either bodies.wgsl beside it.
//
// A cell has two layers of four sums:
//   stars  light, light × youth, light × depth, count    (in false colour: red, green, blue, count)
//   gas    dust, dust × depth, glow, count

#import common/random
#import galaxy/life
#import galaxy/view/look
#import galaxy/view/sight
#import galaxy/view/tint

// Optical depth for each unit of brightness that the gas would have if it were old stars.
const OPACITY = 5.5;

// The first three sums' share of one body or wisp, as if from the reference distance.
struct Deposit {
    seen: Sight,
    amounts: vec3f,
}

// What the wisps of one body of gas have in common.
struct Cloud {
    id: u32,
    offset: vec3f,
    along: vec3f,
    downstream: vec3f,
    dust: f32,
    glow: f32,
}

struct Wisp {
    dust: Deposit,
    glow: Deposit,
}

fn is_dusty(life: Life) -> bool {
    return look.colouring == NATURAL && kind_of(life) == GAS;
}

// For a body that is neither dark nor dusty.
fn starlight_of(id: u32, life: Life) -> Deposit {
    let seen = sight(place_of(id) - anchor(), 0.0);
    let age = age_of(life);
    // The youngest are too few to give smooth light. Their sprites carry the rest.
    var light = luminosity(age + 250.0) * vec3f(1.0, youth(age), depth_of(seen));
    if look.colouring != NATURAL {
        light = false_colour(life, velocity_of(id));
    }
    return Deposit(seen, light);
}

// Up to 1. Where bodies are few they are patchy enough already, and dark lanes would be blots.
fn fineness() -> f32 {
    return min(0.003 * look.extent / look.spacing, 1.0);
}

// A factor with a mean of 1. Real clouds are far from even: a few hold most of the mass.
fn patchiness(id: u32, stream: u32) -> f32 {
    return mix(1.0, 10.0 * pow(random(id, stream), 9.0), 0.75 * fineness());
}

// Shear draws clouds out along their orbits, so a body of gas is spread into a wisp of dust. The
// glow is that of the young stars which gas so dense is expected to have formed. They have had
// time to drift ahead, so dust lanes line the inner edge of a bright arm.
fn cloud_of(id: u32, life: Life) -> Cloud {
    let thickness = life.density / CLOUD_DENSITY;
    let dust = OPACITY * (0.3 + 0.7 * fineness()) * (0.25 + 0.75 * min(thickness, 2.0)) * patchiness(id, 9u) / f32(look.wisps);
    let glow = pow(min(thickness + 0.15, 2.5), 1.2) * patchiness(id, 10u) / f32(look.wisps);
    let along = velocity_of(id) * (look.spacing * 12.0 / look.fast);
    let downstream = velocity_of(id) * ((0.09 * look.extent + 10.0 * look.spacing) / look.fast);
    return Cloud(id, place_of(id) - anchor(), along, downstream, dust, glow);
}

fn wisp_key(id: u32, wisp: u32) -> u32 {
    return id + (wisp << 23u);
}

fn wisp_of(cloud: Cloud, wisp: u32) -> Wisp {
    let key = wisp_key(cloud.id, wisp);
    let even = vec3f(random(key, 1u), random(key, 2u), (f32(wisp) + 0.5) / f32(look.wisps)) * 2.0 - 1.0;
    // Thinner towards the edges.
    let scatter = even * (0.4 + 0.6 * even * even);
    let across = (look.right * scatter.x + look.down * scatter.y) * look.spacing;
    let seen = sight(cloud.offset + cloud.along * scatter.z + 0.6 * across, 0.0);
    let lit = sight(cloud.offset + 0.7 * cloud.along * scatter.z + cloud.downstream * random(cloud.id, 5u) + 2.5 * across, 0.0);
    return Wisp(Deposit(seen, vec3f(cloud.dust, cloud.dust * depth_of(seen), 0.0)), Deposit(lit, vec3f(0.0, 0.0, cloud.glow)));
}

// From sums of `QUANTA` and a count to brightness, of at most `most`.
fn brightness_of(quanta: vec4f, layer: u32, most: f32) -> vec4f {
    let cell_area = look.size.x * look.size.y / f32(look.grid.x * look.grid.y);
    let adapted = pow(select(vec3f(0.075), vec3f(0.1, 0.1, 0.03), layer == 1u), vec3f(immersion()));
    let brightness = quanta.xyz * adapted * (look.diffuse * look.flux * f32(look.stride) / (QUANTA * cell_area));
    // Scaled as a whole, so that colour survives the limit of a 16-bit float.
    let peak = max(abs(brightness.x), max(abs(brightness.y), abs(brightness.z)));
    return vec4f(brightness * (most / max(peak, most)), min(quanta.w * mix(1.0, select(1.0, 0.15, layer == 1u), immersion()), most));
}
