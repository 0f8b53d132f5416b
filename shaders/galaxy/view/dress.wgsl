// Chooses the bodies that are drawn one by one, and dresses them. Each sprite stands for the most
// notable of the bodies whose ids leave the same remainder, so the cost is the same at any count.
// Import either bodies.wgsl beside it.

#import common/random
#import galaxy/halo
#import galaxy/life
#import galaxy/view/look
#import galaxy/view/sight
#import galaxy/view/sprite
#import galaxy/view/tint

@group(0) @binding(7) var bilinear: sampler;
@group(0) @binding(8) var diffuse: texture_2d<f32>;
@group(0) @binding(9) var gas: texture_2d<f32>;

// The share of old stars' light that comes from resolved ones.
const RESOLVED = 0.11;
// How long each stays in the picture, in Myr. The real ones are far briefer than a step.
const NEBULA_LIFE = 30.0;
const FLASH_LIFE = 20.0;
const HYDROGEN = vec3f(2.6, 0.42, 0.95);
// Marks a black hole, with a radius in CSS pixels. It is no picture of one.
const RING = vec4f(5.0, 2.0, 0.55, 15.0);
const VIOLET = vec3f(0.9, 0.45, 2.4);
// A point is not drawn if it is fainter than this, or than this share of the diffuse light around it.
const FAINTEST = vec2f(2e-3, 0.04);
// Must match src/scenes/galaxy/view/mod.rs.
const TRAIL_LENGTH = 256u;

// Rises quickly from 0, and falls back by `life`.
fn pulse(age: f32, life: f32) -> f32 {
    let left = saturate(1.0 - age / life);
    return smoothstep(0.0, 0.15 * life, age) * left * left;
}

// A sprite's point and its size. `flux` is in brightness × pixels. A point keeps its size on the
// screen, until it is so bright that it glares.
fn point(colour: vec3f, flux: f32) -> vec4f {
    let css_flux = flux / (look.density * look.density);
    let size = max(look.density * 0.55 * pow(1.0 + css_flux / 25.0, 0.22), 0.62);
    return vec4f(colour * flux / (6.283 * size * size), size);
}

// Approaches `most` CSS pixels' worth of flux, and never passes it.
fn limited(flux: f32, most: f32) -> f32 {
    return flux / (1.0 + flux / (most * look.density * look.density));
}

// A sprite's cloud and its radius. A small one keeps its flux, and a huge one fades away.
fn cloud(colour: vec3f, radius: f32) -> vec4f {
    let drawn = clamp(radius, 2.0, 60.0 * look.density);
    return vec4f(colour * pow(min(radius / drawn, drawn / radius), 2.0), drawn);
}

fn bodies_per_sprite() -> f32 {
    return f32(look.count) / f32(look.sprites);
}

fn point_of(id: u32, seen: Sight) -> vec4f {
    let life = life_of(id);
    let age = age_of(life);
    // From inside, a sky of sprites that each shine for many would be too loud.
    let flux = look.flux * nearness(seen) * pow(bodies_per_sprite(), -0.7 * immersion());
    // A few giants outshine the rest.
    let giant = mix(1.0, 0.22 * pow(random(id, 5u) + 4e-4, -0.85), look.diffuse);
    let share = mix(0.6, RESOLVED * bodies_per_sprite(), look.diffuse);

    if kind_of(life) == DARK {
        return vec4f();
    }
    if look.colouring != NATURAL {
        return point(false_colour(life, velocity_of(id)), limited(2.0 * flux * share, 500.0) * giant);
    }
    if kind_of(life) == GAS {
        let flash = pulse(age, FLASH_LIFE) * look.flashes * f32(life.star_mass >= LIGHTEST_SUPERNOVA);
        if flash > 0.0 {
            return point(vec3f(0.95, 1.0, 1.25), limited(flux * 30.0, 60.0) * giant * flash * flash);
        }
        // A cluster among the young stars that splat.wgsl expects.
        return point(starlight(0.9), limited(0.9 * flux * share, 10.0) * giant * min(life.density / CLOUD_DENSITY, 2.0));
    }
    let own = max(luminosity(age) - luminosity(age + 250.0), 0.0) * 0.1 * smoothstep(0.0, 8.0, age);
    let colour = starlight(youth(age) + 0.5 * (random(id, 8u) - 0.5));
    return point(colour, limited(flux * (own + 0.8 * share * pow(luminosity(age), 0.3)), mix(500.0, 10.0, look.diffuse)) * giant);
}

fn has_nebula(life: Life) -> bool {
    return look.colouring == NATURAL && kind_of(life) == STAR && age_of(life) < NEBULA_LIFE;
}

fn cloud_of(id: u32, seen: Sight) -> vec4f {
    let life = life_of(id);
    let pixels_per_spacing = look.spacing * look.focal / max(seen.distance, look.spacing);
    if is_black_hole(life) {
        return vec4f(RING.rgb, RING.w * look.density);
    }
    if kind_of(life) == DARK {
        return cloud(VIOLET * 0.05 * look.dark, 14.0 * pixels_per_spacing * sqrt(bodies_per_sprite()));
    }
    if !has_nebula(life) {
        return vec4f();
    }
    let size = 0.5 + 1.5 * pow(random(id, 6u), 3.0) + 0.5 * age_of(life) / NEBULA_LIFE;
    return cloud(HYDROGEN * mix(7.0, 0.6, immersion()) * pulse(age_of(life), NEBULA_LIFE), 3.4 * size * pixels_per_spacing);
}

fn notability(id: u32) -> f32 {
    let life = life_of(id);
    let age = age_of(life);
    let is_fresh = age < select(FLASH_LIFE, 2.0 * NEBULA_LIFE, kind_of(life) == STAR);
    return select(select(1.0, 1.5 * f32(id % 3u == 0u), kind_of(life) == GAS), 2.0 + 1.0 / (1.0 + age), is_fresh && look.colouring == NATURAL);
}

// Dims a point and a cloud by the dust in front of them, and fits a billboard around both.
fn dressed(star: vec4f, haze: vec4f, pixel: vec2f, depth: f32, raggedness: f32) -> Sprite {
    let dust = textureSampleLevel(gas, bilinear, pixel / look.size, 0.0);
    // Seen along the disc, few sprites lie near enough to show at all.
    let through = transmission(0.45 * dust.x, depth - dust.y / max(dust.x, 1e-4)) / (1.0 + pow(max(dust.x / 17.0 - 0.7, 1e-6), 2.0));
    let around = textureSampleLevel(diffuse, bilinear, pixel / look.size, 0.0).g;
    let peak = max(star.r, max(star.g, star.b));
    let point_radius = star.w * min(2.4 + 0.9 * sqrt(peak), 14.0) * f32(peak * through.r > max(FAINTEST.x, FAINTEST.y * around));
    return Sprite(star.rgb * through, star.w, haze.rgb * through, haze.w, pixel, max(point_radius, haze.w * f32(haze.b > 0.0)), raggedness);
}

fn body_sprite(slot: u32) -> Sprite {
    var chosen = slot;
    var best = -1.0;
    for (var id = slot; id < look.count; id += look.sprites) {
        let rank = select(notability(id), 9.0, id == look.followed || is_black_hole(life_of(id)));
        chosen = select(chosen, id, rank > best);
        best = max(best, rank);
    }
    let seen = sight(place_of(chosen) - anchor(), 60.0 * look.density);
    let light = vec4f(vec3f(select(1.0, look.followed_light, chosen == look.followed)), 1.0);
    var star = vec4f();
    var haze = vec4f();
    var pixel = vec2f();
    if seen.is_seen {
        star = point_of(chosen, seen) * light;
        haze = cloud_of(chosen, seen) * light;
        pixel = seen.pixel;
    }
    let raggedness = select(0.0, 1.0 + 50.0 * random(chosen, 7u), has_nebula(life_of(chosen)));
    let is_ring = is_black_hole(life_of(chosen));
    return dressed(star, haze, pixel, select(depth_of(seen), -4.0, is_ring), select(raggedness, -1.0, is_ring));
}

fn halo_sprite(halo: Halo) -> Sprite {
    let seen = sight(halo.centre - look.rewind * halo.velocity - anchor(), 1e5);
    let radius = 8.0 * look.halo_radius * halo.size / seen.distance;
    let shown = look.dark * f32(seen.is_seen) * (1.0 - smoothstep(2.0, 8.0, radius));
    return dressed(vec4f(), vec4f(VIOLET * 0.45 * shown, radius * look.focal * sign(shown)), seen.pixel, -4.0, 0.0);
}

fn frames_ago(slot: u32) -> u32 {
    return (look.trail_head - slot) % TRAIL_LENGTH;
}

// A `mark` is a place that the body has passed, and 1. Until it has been written it is zero.
fn trail_sprite(slot: u32, mark: vec4f) -> Sprite {
    let id = slot / TRAIL_LENGTH;
    let seen = sight(mark.xyz - anchor(), 0.0);
    let colour = select(false_colour(life_of(id), velocity_of(id)), starlight(0.2), look.colouring == NATURAL);
    let left = mark.w * f32(seen.is_seen) * (1.0 - f32(frames_ago(slot)) / f32(TRAIL_LENGTH));
    return dressed(vec4f(), vec4f(colour * 2.5 * left * left, 9.0 * look.density * sign(left)), seen.pixel, 0.0, 0.0);
}
