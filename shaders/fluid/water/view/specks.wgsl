// Draws particles as small balls: all of them in the view of particles, and otherwise the spray.
// Each pixel keeps its nearest, as 20 bits of nearness, 6 of lighting and 6 of whiteness or opacity.

#import common/random
#import fluid/water/view/sample

@group(0) @binding(4) var<storage> particles: array<WaterParticle>;
@group(0) @binding(5) var<storage, read_write> specks: array<atomic<u32>>;

// Pixels.
const LARGEST = 10.0;

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat(thread: Thread) {
    let slot = thread_index(thread);
    if slot >= tank.slots || is_vacant(particles[slot]) {
        return;
    }
    let particle = particles[slot];
    let around = field_at(particle.position);
    let is_spray = look.mode != PARTICLE_VIEW;
    let offset = particle.position - look.eye;
    let seen = offset * mat3x3f(look.right, look.down, look.forward);
    // Water that has come to rest in too thin a film for a surface is not spray.
    let opacity = (1.0 - smoothstep(0.6 * EDGE, EDGE, around.x)) * saturate(40.0 * length(particle.velocity) / tank.top_speed + 0.1);
    if seen.z < 1.0 || (is_spray && opacity < 0.05) {
        return;
    }
    let share = select(0.42, 0.07 + 0.13 * random(slot, 0u), is_spray);
    let radius = min(share * pow(tank.particle_volume, 1.0 / 3.0) * look.focal / seen.z, LARGEST);
    let centre = look.centre + seen.xy * look.focal / seen.z;
    let reach = max(radius, 0.7) + 0.5 * f32(is_spray);
    let nearness = u32(saturate(1.0 - length(offset) / farthest()) * 1048575.0) << 12u;
    let last = min(centre + reach, vec2f(look.pixels));
    for (var y = max(floor(centre.y - reach), 0.0); y < last.y; y += 1.0) {
        for (var x = max(floor(centre.x - reach), 0.0); x < last.x; x += 1.0) {
            let aside = (vec2f(x, y) + 0.5 - centre) / reach;
            let inward = 1.0 - dot(aside, aside);
            if inward > 0.0 {
                let lighting = saturate(0.25 + dot(vec3f(aside, sqrt(inward)), vec3f(-0.3, -0.5, 0.5)));
                let cover = saturate(reach * (1.0 - length(aside))) * saturate(2.0 * radius);
                let amount = select(saturate(particle.foam + 0.25 * around.z), opacity * cover, is_spray);
                atomicMax(&specks[u32(y) * look.pixels.x + u32(x)], nearness | (u32(63.0 * lighting) << 6u) | u32(63.0 * amount));
            }
        }
    }
}
