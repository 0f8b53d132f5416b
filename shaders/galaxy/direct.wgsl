// Every body pulls on every other. A lane carries four bodies, so that each source read from
// workgroup memory is used four times.

#import galaxy/physics

@group(0) @binding(1) var<storage, read> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> fields: array<vec4f>;

const LANES = 128u;

var<workgroup> tile: array<array<vec4f, 16>, LANES / 16u>;

// A column for each of x, y and z, and in it a component for each of the lane's bodies.
alias Quartet = mat3x4f;

var<private> place: Quartet;
var<private> pull: Quartet;
var<private> depth: vec4f;
// The mass at exactly the body's position, its own included. Kept apart because it may be infinitely deep.
var<private> coincident: vec4f;

fn add(source: vec4f, measuring: bool) {
    let x = source.x - place[0];
    let y = source.y - place[1];
    let z = source.z - place[2];
    let inverse = inverseSqrt(fma(z, z, fma(y, y, fma(x, x, vec4f(physics.softening_squared)))));
    let strength = (source.w * inverse) * (inverse * inverse);
    pull = Quartet(fma(x, strength, pull[0]), fma(y, strength, pull[1]), fma(z, strength, pull[2]));
    if measuring {
        let apart = abs(x) + abs(y) + abs(z) > vec4f();
        depth += select(vec4f(), source.w * inverse, apart);
        coincident += select(vec4f(source.w), vec4f(), apart);
    }
}

fn body_or_nothing(id: u32) -> vec4f {
    return select(vec4f(), positions[min(id, physics.count - 1u)] * vec4f(1.0, 1.0, 1.0, physics.mass_scale), id < physics.count);
}

fn sum_all_pairs(workgroup: u32, lane: u32, measuring: bool) {
    let ids = workgroup * 4u * LANES + lane + vec4u(0u, 1u, 2u, 3u) * LANES;
    let own = transpose(mat4x4f(
        body_or_nothing(ids.x), body_or_nothing(ids.y), body_or_nothing(ids.z), body_or_nothing(ids.w),
    ));
    place = Quartet(own[0], own[1], own[2]);
    var total = Quartet();
    var total_depth = vec4f();
    for (var first = 0u; first < physics.count; first += LANES) {
        tile[lane / 16u][lane % 16u] = body_or_nothing(first + lane);
        workgroupBarrier();
        // Unrolled by hand, because the guard that is added to every loop stops the driver doing it.
        for (var row = 0u; row < LANES / 16u; row++) {
            let s = &tile[row];
            add((*s)[0], measuring); add((*s)[1], measuring); add((*s)[2], measuring); add((*s)[3], measuring);
            add((*s)[4], measuring); add((*s)[5], measuring); add((*s)[6], measuring); add((*s)[7], measuring);
            add((*s)[8], measuring); add((*s)[9], measuring); add((*s)[10], measuring); add((*s)[11], measuring);
            add((*s)[12], measuring); add((*s)[13], measuring); add((*s)[14], measuring); add((*s)[15], measuring);
        }
        workgroupBarrier();
        // Summing tile by tile keeps a million small terms from being rounded away.
        total += pull;
        total_depth += depth;
        pull = Quartet();
        depth = vec4f();
    }
    let potential = -total_depth - (coincident - own[3]) * physics.inverse_softening;
    for (var body = 0u; body < 4u; body++) {
        if ids[body] < physics.count {
            fields[ids[body]] = vec4f(total[0][body], total[1][body], total[2][body], potential[body]) / physics.mass_scale;
        }
    }
}

@compute @workgroup_size(LANES)
fn accelerate(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    sum_all_pairs(workgroup.x, lane, false);
}

// The same, with the potential.
@compute @workgroup_size(LANES)
fn measure(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    sum_all_pairs(workgroup.x, lane, true);
}
