// Gas by multi-particle collisions (Malevanets & Kapral 1999). Every step lays a randomly shifted
// grid over space. The gas in each cell keeps its mean velocity, and so its momentum, while the
// rest of its motion is turned, which acts as pressure, and scaled, which cools or heats it. No
// plane or centre is special, so tilted and merging discs behave as well as a flat one.
//
// Only occupied cells exist, in a hash table. Their sums are integers, so they repeat exactly.
// Speeds here are in km/s, and times in Myr.

#import common/dispatch
#import common/random
#import common/reduce
#import galaxy/ledger
#import galaxy/life
#import galaxy/physics
#import galaxy/stars

struct Medium {
    now: f32,
    dt: f32,
    // Differs from step to step and from seed to seed.
    key: u32,
    cell_size: f32,
    // What one body adds to a cell. M☉ / pc³.
    body_density: f32,
    // The scene's unit of speed.
    speed_unit: f32,
    cooling: f32,
}

struct Cell {
    // Zero while the slot is free.
    address: atomic<u32>,
    count: atomic<u32>,
    momentum: array<atomic<i32>, 3>,
    // The sum of squared speeds about the mean.
    unrest: atomic<u32>,
    supernovae: atomic<u32>,
    // The strongest pull of the bodies on any of its gas. (km/s)² / kpc.
    gravity: atomic<u32>,
}

@group(0) @binding(1) var<uniform> medium: Medium;
@group(0) @binding(2) var<storage, read> positions: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> velocities: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> lives: array<Life>;
@group(0) @binding(5) var<storage, read_write> cells: array<Cell>;
// By id: the address of the body's cell, and from `join_cells` on its slot.
@group(0) @binding(6) var<storage, read_write> homes: array<u32>;
// Energy from cooling and from supernovae, stars formed and stars exploded.
@group(0) @binding(7) var<storage, read_write> parts: array<vec4f, PARTS>;
@group(0) @binding(8) var<storage, read_write> ledger: Ledger;

const HOMELESS = 0xffffffffu;
const MOST_PROBES = 256u;
const STEPS_PER_KM_S = 16.0;
const COOLING_TIME = 20.0;
// Random motion forgets its direction in this time.
const MIXING_TIME = 400.0;
// Gas cools no further than warm hydrogen's speed along one axis.
const WARM = 7.0;
// Dense gas is stirred on scales that no run resolves, which keeps it from collapsing into points.
// This is the squared speed that adds at 0.1 M☉ / pc³.
const STIFFNESS = 20.0;
// So that no cell collapses, this many times its G M / size is added too: in a fine run, and in a
// coarse one, whose clumps are much denser than the cells that measure them.
const JEANS_MARGIN = vec2f(0.5, 1.0);
// The sizes of those cells. kpc.
const FINE_AND_COARSE = vec2f(0.3, 0.55);
// Cells of 1 kpc miss a clump altogether, and it would sink to the nucleus. So there a cell with a
// few bodies, which meet by chance, has the first of these margins, and a crowded one the second.
const COARSEST_MARGIN = vec2f(0.25, 5.0);
// G, in (km/s)² for densities in M☉ / pc³ and lengths in kpc.
const G_OF_DENSITY = 4301.0;
// Under this pull gas is too thick to lose its heat, as in a starburst's nucleus. Cooling there would shrink
// the nucleus until one orbit took only a few steps. (km/s)² / kpc, or about 1,900 M☉ / pc².
const OPAQUE = 50000.0;
// The free-fall time at 1 M☉ / pc³.
const FREE_FALL = 8.09;
// Thin gas still holds clouds that no run resolves. They count as this much more density.
const CLUMPING = 0.008;
// The share of gas that becomes stars in a free-fall time.
const EFFICIENCY = 0.015;
// A supernova stirs all the gas in its cell by this speed, so it is dense clumps that feel it most.
const BLAST_SPEED = 38.0;

fn random_vector(key: u32) -> vec3f {
    return vec3f(random(key, 1u), random(key, 2u), random(key, 3u));
}

fn address_of(place: vec3f) -> u32 {
    let index = bitcast<vec3u>(vec3i(floor(place / medium.cell_size + random_vector(medium.key))));
    // Addresses repeat after a thousand cells or more. The one that would be zero lies far out.
    return max(((index.x & 2047u) | ((index.y & 2047u) << 11u) | (index.z << 22u)) ^ 0x80200400u, 1u);
}

// Linear probing in which the larger address keeps a slot, and the smaller moves on to the next.
// That takes no compare-exchange, which Safari refuses, and gives one table in any order of arrival.
fn insert(address: u32) {
    var moving = address;
    var slot = hash(address) % arrayLength(&cells);
    for (var probe = 0u; probe < MOST_PROBES && moving != 0u; probe++) {
        let held = atomicMax(&cells[slot].address, moving);
        moving = select(min(held, moving), 0u, held == moving);
        slot = (slot + 1u) % arrayLength(&cells);
    }
}

fn find(address: u32) -> u32 {
    var slot = hash(address) % arrayLength(&cells);
    for (var probe = 0u; probe < MOST_PROBES; probe++) {
        if atomicLoad(&cells[slot].address) == address {
            return slot;
        }
        slot = (slot + 1u) % arrayLength(&cells);
    }
    return HOMELESS;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn claim_cells(thread: Thread) {
    let id = thread_index(thread);
    if id >= physics.count {
        return;
    }
    let life = lives[id];
    let dies = kind_of(life) == STAR && medium.now - life.since >= lifetime(life.star_mass);
    var address = 0u;
    if dies || kind_of(life) == GAS {
        address = address_of(positions[id].xyz);
        insert(address);
    }
    homes[id] = address;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn join_cells(thread: Thread) {
    let id = thread_index(thread);
    if id >= physics.count {
        return;
    }
    var home = HOMELESS;
    if homes[id] != 0u {
        home = find(homes[id]);
    }
    homes[id] = home;
    if home != HOMELESS {
        let momentum = vec3i(round(velocities[id].xyz * medium.speed_unit * STEPS_PER_KM_S));
        atomicAdd(&cells[home].count, 1u);
        atomicAdd(&cells[home].momentum[0], momentum.x);
        atomicAdd(&cells[home].momentum[1], momentum.y);
        atomicAdd(&cells[home].momentum[2], momentum.z);
        atomicMax(&cells[home].gravity, u32(physics.big_g * velocities[id].w * medium.speed_unit * medium.speed_unit));
        // The only stars in a cell are those that die in this step.
        if kind_of(lives[id]) == STAR && lives[id].star_mass >= LIGHTEST_SUPERNOVA {
            atomicAdd(&cells[home].supernovae, 1u);
        }
    }
}

fn motion_in_cell(id: u32, home: u32) -> vec3f {
    let cell = &cells[home];
    let momentum = vec3i(atomicLoad(&(*cell).momentum[0]), atomicLoad(&(*cell).momentum[1]), atomicLoad(&(*cell).momentum[2]));
    return velocities[id].xyz * medium.speed_unit - vec3f(momentum) / (STEPS_PER_KM_S * f32(atomicLoad(&(*cell).count)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn sum_unrest(thread: Thread) {
    let id = thread_index(thread);
    if id < physics.count && homes[id] != HOMELESS {
        let motion = motion_in_cell(id, homes[id]);
        atomicAdd(&cells[homes[id]].unrest, u32(ceil(min(dot(motion, motion), 1e6))));
    }
}

fn jeans_margin(others: f32) -> f32 {
    let usual = mix(JEANS_MARGIN.x, JEANS_MARGIN.y, smoothstep(FINE_AND_COARSE.x, FINE_AND_COARSE.y, medium.cell_size));
    let coarsest = mix(COARSEST_MARGIN.x, COARSEST_MARGIN.y, smoothstep(12.0, 24.0, others));
    return mix(usual, coarsest, smoothstep(0.7, 1.0, medium.cell_size));
}

// Returns the body's gain in energy per unit mass, by cooling and by supernovae.
fn exchange_motion(id: u32, home: u32, others: f32) -> vec2f {
    let unrest = max(f32(atomicLoad(&cells[home].unrest)), 1.0);
    let density = others * medium.body_density;
    let self_gravity = G_OF_DENSITY * density * medium.cell_size * medium.cell_size;
    let margin = jeans_margin(others);
    let coldest = 3.0 * others * (WARM * WARM + STIFFNESS * min(100.0 * density * density, 36.0) + margin * self_gravity);
    let escaping = 1.0 - smoothstep(0.75 * OPAQUE, 1.25 * OPAQUE, f32(atomicLoad(&cells[home].gravity)));
    let cooled = mix(min(coldest, unrest), unrest, exp(-escaping * medium.cooling * medium.dt / COOLING_TIME));
    let heated = cooled + f32(atomicLoad(&cells[home].supernovae)) * others * BLAST_SPEED * BLAST_SPEED;

    // All of a cell turns about the same axis. Small random turns add up as a random walk.
    let axis = normalize(random_vector(atomicLoad(&cells[home].address) ^ hash(medium.key)) - 0.499);
    let angle = sqrt(3.0 * medium.dt / MIXING_TIME);
    let motion = motion_in_cell(id, home) / medium.speed_unit;
    let turned = mix(axis * dot(axis, motion), motion, cos(angle)) + cross(axis, motion) * sin(angle);

    let before = velocities[id];
    let after_cooling = before.xyz - motion + turned * sqrt(cooled / unrest);
    let after = before.xyz - motion + turned * sqrt(heated / unrest);
    velocities[id] = vec4f(after, before.w);
    return 0.5 * vec2f(dot(after_cooling - before.xyz, after_cooling + before.xyz), dot(after - after_cooling, after + after_cooling));
}

// Returns whether the body has just become a star, and whether it has just exploded.
fn live(id: u32, density: f32) -> vec2f {
    let life = lives[id];
    if kind_of(life) == STAR {
        // A light star sheds its matter quietly, and that keeps an old disc supplied with gas.
        lives[id] = Life((life.tags | GAS) & ~IN_BULGE, medium.now, life.star_mass, density);
        return vec2f(0.0, f32(life.star_mass >= LIGHTEST_SUPERNOVA));
    }
    let luck = id ^ hash(medium.key);
    if random(luck, 4u) < EFFICIENCY * medium.dt * sqrt(density + CLUMPING) / FREE_FALL {
        lives[id] = Life(life.tags & ~GAS, medium.now, birth_mass(random(luck, 5u)), life.density);
        return vec2f(1.0, 0.0);
    }
    // One step's count is noisy, and the picture wants it steady.
    lives[id].density = mix(life.density, density, min(medium.dt / 5.0, 1.0));
    return vec2f();
}

@compute @workgroup_size(64)
fn collide(@builtin(workgroup_id) part: vec3u, @builtin(local_invocation_index) lane: u32) {
    var sums = vec4f();
    for (var id = 64u * part.x + lane; id < physics.count; id += 64u * PARTS) {
        let home = homes[id];
        if home == HOMELESS {
            continue;
        }
        let others = f32(atomicLoad(&cells[home].count) - 1u);
        if others > 0.0 {
            sums += vec4f(positions[id].w * exchange_motion(id, home, others), 0.0, 0.0);
        }
        sums += vec4f(0.0, 0.0, live(id, others * medium.body_density));
    }
    sums = workgroup_sum(sums, lane);
    if lane == 0u {
        parts[part.x] = sums;
    }
}

@compute @workgroup_size(64)
fn book(@builtin(local_invocation_index) lane: u32) {
    let sums = workgroup_sum(parts[lane] + parts[lane + 64u] + parts[lane + 128u] + parts[lane + 192u], lane);
    if lane == 0u {
        ledger.cooling += sums.x;
        ledger.supernovae += sums.y;
        ledger.stars_formed += u32(sums.z);
        ledger.explosions += u32(sums.w);
    }
}
