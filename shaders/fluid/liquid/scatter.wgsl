// Particles to grid: momentum onto the faces, and volume and dye onto the cells.

#import common/dispatch
#import fluid/liquid/tank

@group(0) @binding(1) var<storage> particles: array<LiquidParticle>;
@group(0) @binding(2) var<storage, read_write> tallies: array<atomic<i32>>;

fn add(cell: u32, tally: u32, amount: f32) {
    atomicAdd(&tallies[cell * TALLIES + tally], i32(round(amount * tank.particle_volume * FIXED_ONE)));
}

fn spread(onto: Footprint, tally: u32, amount: f32) {
    add(onto.cells.x, tally, onto.weights.x * amount);
    add(onto.cells.y, tally, onto.weights.y * amount);
    add(onto.cells.z, tally, onto.weights.z * amount);
    add(onto.cells.w, tally, onto.weights.w * amount);
}

fn spread_momentum(particle: LiquidParticle, axis: u32) {
    let onto = face_footprint(particle.position, axis);
    spread(onto, TALLY_MOMENTUM + axis, particle.velocity[axis] / tank.top_speed);
    spread(onto, TALLY_WEIGHT + axis, 1.0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter(thread: Thread) {
    let slot = thread_index(thread);
    if slot >= tank.slots || is_vacant(particles[slot]) {
        return;
    }
    let particle = inside_tank(particles[slot]);
    spread_momentum(particle, 0u);
    spread_momentum(particle, 1u);
    spread(centre_footprint(particle.position), TALLY_LIQUID + liquid_of(particle), 1.0);

    let cell = dye_cell(particle.position);
    add(cell, TALLY_DYE_WEIGHT, 1.0);
    if any(particle.dye != vec3f(0.0)) {
        add(cell, TALLY_DYE, particle.dye.x);
        add(cell, TALLY_DYE + 1u, particle.dye.y);
        add(cell, TALLY_DYE + 2u, particle.dye.z);
    }
}
