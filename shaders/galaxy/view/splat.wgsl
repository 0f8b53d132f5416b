// Adds every body's light and dust to a grid. The sums are integers, so pictures repeat exactly.
//
// A cell has two layers of four sums:
//   stars  light, light × youth, light × depth, count    (in false colour: red, green, blue, count)
//   gas    dust, dust × depth, glow, count

#import common/dispatch
#import common/random
#import galaxy/life
#import galaxy/view/look
#import galaxy/view/sight
#import galaxy/view/tint

@group(0) @binding(4) var<storage, read_write> sums: array<array<atomic<i32>, 4>>;
@group(0) @binding(5) var stars: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var gas: texture_storage_2d<rgba16float, write>;

// Optical depth for each unit of brightness that the gas would have if it were old stars.
const OPACITY = 5.5;

// Rounding at random keeps faint sums true on average.
fn add(seen: Sight, layer: u32, amounts: vec3f, luck: f32) {
    if seen.is_seen {
        let cell = min(vec2u(seen.pixel / look.size * vec2f(look.grid)), look.grid - 1u);
        let own = &sums[(layer * look.grid.y + cell.y) * look.grid.x + cell.x];
        let quanta = vec3i(floor(amounts * (QUANTA * nearness(seen)) + luck));
        if any(quanta.xy != vec2i()) {
            atomicAdd(&(*own)[0], quanta.x);
            atomicAdd(&(*own)[1], quanta.y);
        }
        if quanta.z != 0 {
            atomicAdd(&(*own)[2], quanta.z);
        }
        atomicAdd(&(*own)[3], 1);
    }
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
fn add_gas(id: u32, offset: vec3f, life: Life) {
    let thickness = life.density / CLOUD_DENSITY;
    let dust = OPACITY * (0.3 + 0.7 * fineness()) * (0.25 + 0.75 * min(thickness, 2.0)) * patchiness(id, 9u) / f32(look.wisps);
    let glow = pow(min(thickness + 0.15, 2.5), 1.2) * patchiness(id, 10u) / f32(look.wisps);
    let along = velocities[id].xyz * (look.spacing * 12.0 / look.fast);
    let downstream = velocities[id].xyz * ((0.09 * look.extent + 10.0 * look.spacing) / look.fast);
    for (var wisp = 0u; wisp < look.wisps; wisp++) {
        let key = id + (wisp << 23u);
        let even = vec3f(random(key, 1u), random(key, 2u), (f32(wisp) + 0.5) / f32(look.wisps)) * 2.0 - 1.0;
        // Thinner towards the edges.
        let scatter = even * (0.4 + 0.6 * even * even);
        let across = (look.right * scatter.x + look.down * scatter.y) * look.spacing;
        let seen = sight(offset + along * scatter.z + 0.6 * across, 0.0);
        add(seen, 1u, vec3f(dust, dust * depth_of(seen), 0.0), random(key, 4u));
        let lit = sight(offset + 0.7 * along * scatter.z + downstream * random(id, 5u) + 2.5 * across, 0.0);
        add(lit, 1u, vec3f(0.0, 0.0, glow), random(key, 4u));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat(thread: Thread) {
    let id = thread_index(thread) * look.stride;
    if id >= look.count || kind_of(lives[id]) == DARK {
        return;
    }
    let life = lives[id];
    let offset = place_of(id) - anchor();
    let seen = sight(offset, 0.0);
    if look.colouring != NATURAL {
        add(seen, 0u, false_colour(life, velocities[id].xyz), random(id, 4u));
    } else if kind_of(life) == GAS {
        add_gas(id, offset, life);
    } else {
        let age = age_of(life);
        // The youngest are too few to give smooth light. Their sprites carry the rest.
        add(seen, 0u, luminosity(age + 250.0) * vec3f(1.0, youth(age), depth_of(seen)), random(id, 4u));
    }
}

fn take(cell: vec2u, layer: u32) -> vec4f {
    let own = &sums[(layer * look.grid.y + cell.y) * look.grid.x + cell.x];
    if atomicLoad(&(*own)[3]) == 0 {
        return vec4f();
    }
    let quanta = vec4i(atomicLoad(&(*own)[0]), atomicLoad(&(*own)[1]), atomicLoad(&(*own)[2]), atomicLoad(&(*own)[3]));
    let cell_area = look.size.x * look.size.y / f32(look.grid.x * look.grid.y);
    let adapted = pow(select(vec3f(0.075), vec3f(0.1, 0.1, 0.03), layer == 1u), vec3f(immersion()));
    let brightness = vec3f(quanta.xyz) * adapted * (look.diffuse * look.flux * f32(look.stride) / (QUANTA * cell_area));
    // Scaled as a whole, so that colour survives the limit of a 16-bit float.
    let peak = max(abs(brightness.x), max(abs(brightness.y), abs(brightness.z)));
    return vec4f(brightness * (6e4 / max(peak, 6e4)), min(f32(quanta.w) * mix(1.0, select(1.0, 0.15, layer == 1u), immersion()), 6e4));
}

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) cell: vec3u) {
    if all(cell.xy < look.grid) {
        textureStore(stars, cell.xy, take(cell.xy, 0u));
        textureStore(gas, cell.xy, take(cell.xy, 1u));
    }
}
