// Particles to grid: momentum onto the faces, and volume and foam onto the cells.

#import fluid/water/tank

@group(0) @binding(1) var<storage> particles: array<WaterParticle>;
// Eight for each cell, laid out as a `Tally`.
@group(0) @binding(2) var<storage, read_write> tallies: array<atomic<i32>>;

const MOMENTUM = 0u;
const FOAM = 3u;
const WEIGHT = 4u;
const VOLUME = 7u;

fn spread(onto: Footprint, tally: u32, amount: f32) {
    let fixed = amount * tank.particle_volume * FIXED_ONE;
    for (var corner = 0u; corner < 8u; corner++) {
        atomicAdd(&tallies[8u * corner_cell(onto, corner) + tally], i32(round(fixed * corner_weight(onto, corner))));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter(thread: Thread) {
    let slot = thread_index(thread);
    if slot >= tank.slots || is_vacant(particles[slot]) {
        return;
    }
    let particle = particles[slot];
    for (var axis = 0u; axis < 3u; axis++) {
        let onto = face_footprint(particle.position, axis);
        spread(onto, MOMENTUM + axis, particle.velocity[axis] / tank.top_speed);
        spread(onto, WEIGHT + axis, 1.0);
    }
    let onto = centre_footprint(particle.position);
    spread(onto, VOLUME, 1.0);
    if particle.foam > 0.02 {
        spread(onto, FOAM, particle.foam);
    }
}
