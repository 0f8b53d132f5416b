// What every stage of the liquid shares. Lengths are in cells and times in steps, y points up,
// and densities are relative to water's.

struct LiquidStep {
    size: vec2u,
    gravity: vec2f,
    // Of water, oil and syrup.
    densities: vec3f,
    particle_volume: f32,
    // Kinematic.
    viscosities: vec3f,
    top_speed: f32,
    // Where the squares within which dye mixes begin. It changes at every step.
    dye_offset: vec2f,
    // No particle lies beyond this many slots.
    slots: u32,
    brushes: u32,
    newcomers: u32,
    number: u32,
    seed: u32,
    flip: f32,
    dye_mixing: f32,
    // The speed at which liquid that meets air begins to foam.
    foam_speed: f32,
    longest_shift: f32,
    compliance: f32,
    // The share of the particles' crowding that one step undoes.
    restoration: f32,
    // The share of its velocity that liquid loses to the front and back panes in one step.
    drag: f32,
    // Whether the cells are surveyed only for the readouts, which must not change the run.
    is_measuring: u32,
    floaters: u32,
}

struct LiquidParticle {
    position: vec2f,
    velocity: vec2f,
    // The logarithm of its colour over its liquid's own, so that dyes mix as filters do.
    dye: vec3f,
    // The low byte is 0 in a vacant slot, and otherwise 1 + the liquid. The top half is foam.
    traits: u32,
}

struct LiquidCell {
    // The smoothed share of the open space that liquid fills. The surface lies at one half.
    level: f32,
    // The particles' volume, which at rest equals the open space.
    volume: f32,
    density: f32,
    viscosity: f32,
}

// Each cell owns its west and south faces, which carry the velocity across them.
struct LiquidFace {
    // As the particles left it.
    before: f32,
    velocity: f32,
    // The displacement that restores the particles' spacing.
    shift: f32,
    // The share that no wall covers.
    aperture: f32,
    // The velocity gained for a unit drop in pressure. Zero away from the liquid.
    mobility: f32,
    viscosity: f32,
}

@group(0) @binding(0) var<uniform> tank: LiquidStep;

const SURFACE = 0.5;
// In place of the viscosity of a face inside a floater, along which liquid slides freely.
const SLIPPERY = -1.0;

// Particles add to these sums in fixed point, so the order in which they do so cannot matter.
// A sum overflows only where 2,048 cells' worth of liquid has met in one.
const FIXED_ONE = 1048576.0;
const TALLY_MOMENTUM = 0u;
const TALLY_WEIGHT = 2u;
const TALLY_LIQUID = 4u;
const TALLY_DYE = 7u;
const TALLY_DYE_WEIGHT = 10u;
const TALLIES = 11u;

fn is_vacant(particle: LiquidParticle) -> bool {
    return (particle.traits & 255u) == 0u;
}

// The ceiling may have come down since the last step.
fn inside_tank(particle: LiquidParticle) -> LiquidParticle {
    return LiquidParticle(min(particle.position, vec2f(tank.size)), particle.velocity, particle.dye, particle.traits);
}

fn liquid_of(particle: LiquidParticle) -> u32 {
    return (particle.traits & 255u) - 1u;
}

// The logarithm of its liquid's colour.
fn undyed(particle: LiquidParticle) -> vec3f {
    let colours = mat3x3f(vec3f(0.03, 0.42, 0.85), vec3f(0.95, 0.66, 0.06), vec3f(0.62, 0.13, 0.02));
    return log(colours[liquid_of(particle) % 3u]);
}

fn foam_of(particle: LiquidParticle) -> f32 {
    return unpack2x16unorm(particle.traits).y;
}

// An opening has a byte each for the open shares of a cell's west face, its south face and itself, and one for
// whether a floater takes any of those.
fn is_covered(opening: u32) -> bool {
    return opening >> 24u != 0u;
}

// The grid has a border of one closed cell, so a neighbour needs no bounds check.
fn stride() -> u32 {
    return tank.size.x + 2u;
}

fn cell_index(cell: vec2u) -> u32 {
    return (cell.y + 1u) * stride() + cell.x + 1u;
}

// From a cell's index to the next one's along an axis.
fn along(axis: u32) -> u32 {
    return select(1u, stride(), axis == 1u);
}

fn unit(axis: u32) -> vec2u {
    return vec2u(1u - axis, axis);
}

// The four grid points around a place, with their bilinear weights.
struct Footprint {
    cells: vec4u,
    weights: vec4f,
}

// Whatever would fall beyond the last point folds back onto it.
fn footprint(place: vec2f, last: vec2u) -> Footprint {
    let inside = clamp(place, vec2f(0.0), vec2f(last));
    let corner = min(vec2u(inside), last - 1u);
    let high = inside - vec2f(corner);
    let low = 1.0 - high;
    return Footprint(
        cell_index(corner) + vec4u(0u, 1u, stride(), stride() + 1u),
        vec4f(low.x * low.y, high.x * low.y, low.x * high.y, high.x * high.y),
    );
}

fn centre_footprint(position: vec2f) -> Footprint {
    return footprint(position - 0.5, tank.size - 1u);
}

fn face_footprint(position: vec2f, axis: u32) -> Footprint {
    return footprint(position - 0.5 * vec2f(unit(1u - axis)), tank.size - unit(1u - axis));
}

fn dye_cell(position: vec2f) -> u32 {
    return cell_index(vec2u(position + tank.dye_offset));
}

fn limited(vector: vec2f, longest: f32) -> vec2f {
    return vector * min(1.0, longest / max(length(vector), 1e-12));
}
