// Adds every body's light and dust to a grid. The sums are integers, so pictures repeat exactly.

#import common/dispatch
#import common/random
#import galaxy/life
#import galaxy/view/bodies
#import galaxy/view/light
#import galaxy/view/look
#import galaxy/view/sight

@group(0) @binding(4) var<storage, read_write> sums: array<array<atomic<i32>, 4>>;
@group(0) @binding(5) var stars: texture_storage_2d<rgba16float, write>;
@group(0) @binding(6) var gas: texture_storage_2d<rgba16float, write>;

// Rounding at random keeps faint sums true on average.
fn add(deposit: Deposit, layer: u32, luck: f32) {
    let seen = deposit.seen;
    if seen.is_seen {
        let cell = min(vec2u(seen.pixel / look.size * vec2f(look.grid)), look.grid - 1u);
        let own = &sums[(layer * look.grid.y + cell.y) * look.grid.x + cell.x];
        let quanta = vec3i(floor(deposit.amounts * (QUANTA * nearness(seen)) + luck));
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

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat(thread: Thread) {
    let id = thread_index(thread) * look.stride;
    if id >= look.count || kind_of(lives[id]) == DARK {
        return;
    }
    let life = lives[id];
    if !is_dusty(life) {
        add(starlight_of(id, life), 0u, random(id, 4u));
        return;
    }
    let cloud = cloud_of(id, life);
    for (var index = 0u; index < look.wisps; index++) {
        let wisp = wisp_of(cloud, index);
        let luck = random(wisp_key(id, index), 4u);
        add(wisp.dust, 1u, luck);
        add(wisp.glow, 1u, luck);
    }
}

fn take(cell: vec2u, layer: u32) -> vec4f {
    let own = &sums[(layer * look.grid.y + cell.y) * look.grid.x + cell.x];
    if atomicLoad(&(*own)[3]) == 0 {
        return vec4f();
    }
    let quanta = vec4i(atomicLoad(&(*own)[0]), atomicLoad(&(*own)[1]), atomicLoad(&(*own)[2]), atomicLoad(&(*own)[3]));
    return brightness_of(vec4f(quanta), layer, 6e4);
}

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) cell: vec3u) {
    if all(cell.xy < look.grid) {
        textureStore(stars, cell.xy, take(cell.xy, 0u));
        textureStore(gas, cell.xy, take(cell.xy, 1u));
    }
}
