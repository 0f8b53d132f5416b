// Moves each of the shape's planes to where its share of the bodies now lies, so that cells stay even
// however the bodies have moved since the shape was built.
//
// A sample of scouts descends the tree a level at a time. They tally their heights over their fork's
// plane, the plane moves to the right quantile of that tally, and they pass it.

#import common/dispatch
#import common/scan
#import galaxy/tree/shape

struct Scout {
    place: vec3f,
    fork: u32,
}

@group(0) @binding(2) var<storage, read_write> forks: array<Fork>;
@group(0) @binding(3) var<storage, read_write> scouts: array<Scout>;
@group(0) @binding(4) var<storage, read_write> tallies: array<array<atomic<u32>, 64>>;
// For each fork, how far the nearest plane above it on each axis has just moved. Its own is expected to follow.
@group(0) @binding(5) var<storage, read_write> shifts: array<vec4f>;

const ARRIVED = 0xffffffffu;
// Bins widen with distance from where the plane is expected: from a 20th of a grain, out to 2,000 grains.
const BINS_PER_OCTAVE = 2.25;
const FINEST = 0.125;
// More cells' worth of scouts than this on one side of a plane would only queue for its bins.
const ENOUGH_CELLS = 16u;

fn bin_of(height: f32, grain: f32) -> u32 {
    let bins = BINS_PER_OCTAVE * log2(1.0 + abs(height) / (FINEST * grain));
    return min(u32(max(32.0 + select(bins, -bins, height < 0.0), 0.0)), 63u);
}

fn floor_of(bin: u32, grain: f32) -> f32 {
    let bins = f32(bin) - 32.0;
    return sign(bins) * (exp2(abs(bins) / BINS_PER_OCTAVE) - 1.0) * (FINEST * min(grain, 1e15));
}

fn tally(index: u32, scout: Scout) {
    let fork = forks[scout.fork];
    let height = height_over(fork, scout.place - shifts[scout.fork].xyz);
    let weight = max(select(fork.above, fork.below, height < 0.0) / ENOUGH_CELLS, 1u);
    if index % weight == 0u {
        atomicAdd(&tallies[scout.fork][bin_of(height, fork.grain)], weight);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn tally_root(thread: Thread) {
    let index = thread_index(thread);
    if index < tree.scouts {
        tally(index, scouts[index]);
    }
}

// A workgroup for each fork, and a lane for each bin. Only one level's forks have any tally.
@compute @workgroup_size(64)
fn move_planes(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) bin: u32) {
    let index = workgroup.x;
    let fork = forks[index];
    let count = atomicLoad(&tallies[index][bin]);
    let before = workgroup_scan(vec2u(count, 0u), bin).x;
    let wanted = f32(workgroup_total().x) * (f32(fork.below) / f32(fork.below + fork.above));
    if count == 0u {
        return;
    }
    atomicStore(&tallies[index][bin], 0u);
    if f32(before) < wanted && wanted <= f32(before + count) {
        let axis = fork.plane & 3u;
        let surprise = mix(floor_of(bin, fork.grain), floor_of(bin + 1u, fork.grain), (wanted - f32(before)) / f32(count));
        let shift = shifts[index] + select(vec4f(), vec4f(surprise), vec4u(0u, 1u, 2u, 3u) == vec4u(axis));
        forks[index].plane = (bitcast<u32>(-height_over(fork, -shift.xyz)) & ~3u) | axis;
        if fork.below > 1u {
            shifts[index + 1u] = shift;
        }
        if fork.above > 1u {
            shifts[index + fork.below] = shift;
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn descend(thread: Thread) {
    let index = thread_index(thread);
    if index >= tree.scouts || scouts[index].fork == ARRIVED {
        return;
    }
    let scout = scouts[index];
    let fork = forks[scout.fork];
    let is_above = height_over(fork, scout.place) >= 0.0;
    let next = select(scout.fork + select(1u, fork.below, is_above), ARRIVED, select(fork.below, fork.above, is_above) == 1u);
    scouts[index].fork = next;
    if next != ARRIVED {
        tally(index, Scout(scout.place, next));
    }
}
