// What every stage of the 3D water shares. Lengths are in cells and times in steps, y points up,
// and water's density is 1.

#import common/dispatch
#import fluid/water/lattice

struct WaterStep {
    size: vec3u,
    // No particle lies beyond this many slots.
    slots: u32,
    gravity: vec3f,
    particle_volume: f32,
    // Where a hand wants the solid that it holds, and which that is.
    hand: vec3f,
    held: u32,
    solids: u32,
    brushes: u32,
    newcomers: u32,
    number: u32,
    seed: u32,
    top_speed: f32,
    flip: f32,
    // The speed at which water that meets air begins to foam.
    foam_speed: f32,
    // Of the two gauges, along the tank.
    gauges: vec2f,
    compliance: f32,
    // The share of the particles' crowding that one step undoes.
    restoration: f32,
}

struct WaterParticle {
    position: vec3f,
    foam: f32,
    velocity: vec3f,
    // 0 in a vacant slot, and otherwise 1.
    is_present: u32,
}

// Each cell owns its three low faces, which carry the velocity across them.
struct WaterFace {
    velocity: f32,
    // As the particles left it.
    before: f32,
    // The displacement that restores the particles' spacing.
    shift: f32,
    // The velocity gained for a unit drop in pressure. Zero away from the water.
    mobility: f32,
}

// What the particles add to a cell and its faces.
struct Tally {
    momentum: vec3i,
    foam: i32,
    weight: vec3i,
    volume: i32,
}

@group(0) @binding(0) var<uniform> tank: WaterStep;

// A cell's level is the smoothed share of its open space that water fills.
const SURFACE = 0.5;
// Tallies are in fixed point, so the order in which particles add to them cannot matter.
const FIXED_ONE = 1048576.0;

fn is_vacant(particle: WaterParticle) -> bool {
    return particle.is_present == 0u;
}

fn strides() -> vec3u {
    return strides_of(tank.size);
}

fn cell_index(cell: vec3u) -> u32 {
    return dot(cell + 1u, strides());
}

// One of the 27 cells around a cell.
fn nearby(cell: u32, number: u32) -> u32 {
    return cell + dot(unfolded(number, vec3u(3u)), strides()) - dot(vec3u(1u), strides());
}

// That cell's weight in a blur that gives the middle of each axis `middle` times as much as either end.
fn nearness(number: u32, middle: f32) -> f32 {
    return product(select(vec3f(1.0), vec3f(middle), unfolded(number, vec3u(3u)) == vec3u(1u)));
}

// The eight grid points around a place.
struct Footprint {
    first: u32,
    beyond: vec3f,
}

// Whatever would fall beyond the last point folds back onto it.
fn footprint(place: vec3f, last: vec3u) -> Footprint {
    let inside = clamp(place, vec3f(0.0), vec3f(last));
    let corner = min(vec3u(inside), last - 1u);
    return Footprint(cell_index(corner), inside - vec3f(corner));
}

fn centre_footprint(position: vec3f) -> Footprint {
    return footprint(position - 0.5, tank.size - 1u);
}

fn face_footprint(position: vec3f, axis: u32) -> Footprint {
    let across = 1u - unit(axis);
    return footprint(position - 0.5 * vec3f(across), tank.size - across);
}

fn corner_cell(near: Footprint, number: u32) -> u32 {
    return near.first + dot(corner_of(number), strides());
}

fn corner_weight(near: Footprint, number: u32) -> f32 {
    return product(select(1.0 - near.beyond, near.beyond, corner_of(number) == vec3u(1u)));
}
