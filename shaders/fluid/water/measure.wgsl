// The readouts' sums, in parts that the CPU adds up, and the gauges.

#import fluid/water/tank

@group(0) @binding(1) var<storage> particles: array<WaterParticle>;
@group(0) @binding(2) var<storage> tallies: array<Tally>;
@group(0) @binding(3) var<storage> levels: array<f32>;
@group(0) @binding(4) var<storage> openings: array<vec4f>;
// Count, kinetic energy, potential energy and volume.
@group(0) @binding(5) var<storage, read_write> parts: array<vec4f>;
// A pair after each of the first steps. The last pair is the latest.
@group(0) @binding(6) var<storage, read_write> heights: array<f32>;

fn volume_in(cell: u32) -> f32 {
    return f32(tallies[cell].volume) / FIXED_ONE;
}

fn is_air(cell: u32) -> bool {
    return levels[cell] <= SURFACE && openings[cell].w >= 0.5;
}

// The space taken up, not the particles' count: a cell below the surface is worth one cell
// however crowded or thin it is.
fn space_taken(cell: u32) -> f32 {
    var is_submerged = levels[cell] > SURFACE;
    for (var axis = 0u; axis < 3u && is_submerged; axis++) {
        is_submerged = !is_air(cell - strides()[axis]) && !is_air(cell + strides()[axis]);
    }
    return select(min(volume_in(cell), openings[cell].w), openings[cell].w, is_submerged);
}

@compute @workgroup_size(64)
fn sum_up(@builtin(global_invocation_id) thread: vec3u) {
    let lowest_corner = select(vec3f(0.0), vec3f(tank.size), tank.gravity > vec3f(0.0));
    var sum = vec4f(0.0);
    for (var slot = thread.x; slot < tank.slots; slot += arrayLength(&parts)) {
        let particle = particles[slot];
        if !is_vacant(particle) {
            let energies = vec2f(0.5 * dot(particle.velocity, particle.velocity), dot(tank.gravity, lowest_corner - particle.position));
            sum += vec4f(1.0, tank.particle_volume * energies, 0.0);
        }
    }
    for (var cell = thread.x; cell < arrayLength(&levels); cell += arrayLength(&parts)) {
        sum.w += space_taken(cell);
    }
    parts[thread.x] = sum;
}

// As a wire gauge does, it reads the wetted length of an upright line.
fn height_at(along: f32) -> f32 {
    var height = 0.0;
    for (var row = 0u; row < tank.size.y; row++) {
        let near = centre_footprint(vec3f(along, f32(row) + 0.5, 0.5 * f32(tank.size.z)));
        for (var corner = 0u; corner < 8u; corner++) {
            height += corner_weight(near, corner) * volume_in(corner_cell(near, corner));
        }
    }
    return height;
}

@compute @workgroup_size(2)
fn read_gauges(@builtin(local_invocation_index) gauge: u32) {
    heights[min(2u * tank.number, arrayLength(&heights) - 2u) + gauge] = height_at(tank.gauges[gauge]);
}
