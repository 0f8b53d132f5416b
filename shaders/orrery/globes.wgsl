// Stars, planets and moons, each traced on a billboard. Lengths are in the globe's radius, colours
// are sRGB, and z points into the screen.

#import common/random
#import orrery/sheet
#on_demand
#webgl

const OCEAN = 1u;
const BANDS = 2u;
const STAR = 3u;
const REMNANT = 4u;
const RETICLE = 5u;
const RINGS = vec2f(1.3, 2.3);
// How far a star's glare reaches.
const GLARE = 9.0;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    // The width of a pixel, and what the globe is.
    @location(1) @interpolate(flat, either) form: vec2f,
    // Towards the star, and an offset into the noise.
    @location(2) @interpolate(flat, either) light: vec4f,
    // The axis, and the turn about it.
    @location(3) @interpolate(flat, either) spin: vec4f,
    // Two colours, with whether there are rings and with the opacity.
    @location(4) @interpolate(flat, either) dark: vec4f,
    @location(5) @interpolate(flat, either) pale: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) frame: vec4f, @location(1) light: vec4f, @location(2) spin: vec4f, @location(3) dark: vec4f, @location(4) pale: vec4f,
) -> Corner {
    let reach = select(select(1.4, RINGS.y + 0.2, dark.w > 0.0), GLARE, u32(frame.w) == STAR);
    let place = (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0) * reach;
    let position = clip_position(frame.xy + place * frame.z);
    return Corner(position, place, vec2f(1.0 / (frame.z * sheet.density), frame.w), light, spin, dark, pale);
}

fn lattice(cell: vec3f) -> f32 {
    let index = bitcast<vec3u>(vec3i(cell));
    return f32(hash(index.x + 157u * index.y + 24593u * index.z) >> 8u) / 16777216.0;
}

fn noise(place: vec3f) -> f32 {
    let cell = floor(place);
    let along = smoothstep(vec3f(), vec3f(1.0), place - cell);
    var sum = 0.0;
    for (var corner = 0u; corner < 8u; corner++) {
        let side = vec3f(vec3u(corner, corner >> 1u, corner >> 2u) & vec3u(1u));
        let weights = mix(1.0 - along, along, side);
        sum += lattice(cell + side) * weights.x * weights.y * weights.z;
    }
    return sum;
}

// From 0 to 1.
fn clouds(place: vec3f) -> f32 {
    var sum = 0.0;
    for (var scale = 1.0; scale < 20.0; scale *= 2.1) {
        sum += noise(place * scale + scale) / scale;
    }
    return sum / 1.86;
}

// The same point in axes that turn with the globe.
fn on_map(normal: vec3f, spin: vec4f) -> vec3f {
    let east = normalize(cross(spin.xyz, vec3f(0.01, 0.02, 1.0)));
    let level = vec2f(dot(normal, east), dot(normal, cross(spin.xyz, east)));
    let angle = spin.w - 3.1416;
    return vec3f(mat2x2f(cos(angle), -sin(angle), sin(angle), cos(angle)) * level, dot(normal, spin.xyz));
}

fn ground(globe: Corner, map: vec3f) -> vec3f {
    let relief = clouds(map * 2.2 + globe.light.w);
    if u32(globe.form.y) == BANDS {
        let bands = clouds(vec3f(map.xy * 0.25, map.z * 5.5 + 0.6 * relief) + globe.light.w);
        return mix(globe.dark.rgb, globe.pale.rgb, smoothstep(0.3, 0.65, bands));
    }
    if u32(globe.form.y) == OCEAN {
        let land = mix(globe.pale.rgb, vec3f(0.72, 0.62, 0.42), smoothstep(0.56, 0.72, relief));
        let surface = mix(globe.dark.rgb * (0.6 + relief), land, smoothstep(0.52, 0.535, relief));
        let white = smoothstep(0.52, 0.75, clouds(map * vec3f(2.5, 2.5, 5.5) + 2.0 * relief)) + smoothstep(1.0, 1.04, abs(map.z) + 0.25 * relief);
        return mix(surface, vec3f(0.97), saturate(white));
    }
    return mix(globe.dark.rgb, globe.pale.rgb, smoothstep(0.3, 0.7, relief));
}

fn ring_cover(radius: f32, pixel: f32) -> f32 {
    let grooves = mix(noise(vec3f(radius * 26.0)), 0.5, saturate(pixel * 16.0));
    let division = 1.0 - 0.85 * exp(-pow(abs(radius - 1.97) / (0.035 + pixel), 2.0));
    return (0.5 + 0.45 * grooves) * division * smoothstep(RINGS.x, RINGS.x + 0.25, radius) * saturate((RINGS.y - radius) / (0.03 + pixel));
}

fn over(front: vec4f, back: vec4f) -> vec4f {
    return front + back * (1.0 - front.a);
}

fn planet(globe: Corner, normal: vec3f, cover: f32) -> vec4f {
    let axis = globe.spin.xyz;
    let light = globe.light.xyz;
    let facing = dot(normal, light);
    let to_rings = -dot(normal, axis) / dot(light, axis);
    let shaded = globe.dark.w * f32(to_rings > 0.0) * ring_cover(min(length(normal + to_rings * light), 9.0), 0.03);
    // The night side is lifted, or a planet in front of its star could not be found.
    let daylight = 0.22 + 0.83 * pow(smoothstep(-0.1, 1.0, facing), 0.4) * (1.0 - 0.6 * shaded);
    let air = f32(u32(globe.form.y) == OCEAN) * exp(-abs(length(globe.place) - 1.0) * 16.0) * smoothstep(-0.4, 0.5, facing);
    let ball = vec4f(ground(globe, on_map(normal, globe.spin)) * daylight, 1.0) * cover + vec4f(0.16, 0.3, 0.55, 0.0) * air;
    if globe.dark.w == 0.0 || abs(axis.z) < 1e-3 {
        return ball;
    }
    let on_rings = vec3f(globe.place, -dot(globe.place, axis.xy) / axis.z);
    let sunlit = select(1.0, 0.15 + 0.85 * smoothstep(0.95, 1.03, length(cross(on_rings, light))), dot(on_rings, light) < 0.0);
    let rings = vec4f(mix(globe.pale.rgb, vec3f(0.8, 0.76, 0.7), 0.5) * 0.9 * sunlit, 1.0) * ring_cover(length(on_rings), globe.form.x);
    return select(over(ball, rings), over(rings, ball), on_rings.z < 0.0);
}

fn star(globe: Corner, normal: vec3f, cover: f32) -> vec4f {
    let radius = max(length(globe.place), 1.0);
    let glare = (0.75 / pow(radius, 3.5) + 0.3 / radius) * pow(saturate(1.0 - radius / GLARE), 2.0);
    if cover == 0.0 {
        return vec4f(globe.pale.rgb * glare, 0.0);
    }
    let granules = 0.85 + 0.3 * clouds(on_map(normal, globe.spin) * 14.0);
    let disc = mix(globe.pale.rgb, vec3f(1.05), 0.8 * sqrt(-normal.z)) * granules;
    return over(vec4f(disc, 1.0) * cover, vec4f(globe.pale.rgb * glare, 0.0));
}

// A shell of glowing filaments, which cools from white.
fn remnant(globe: Corner, normal: vec3f) -> vec4f {
    let radius = length(globe.place) * (0.75 + 0.6 * clouds(vec3f(globe.place * 1.7, 3.0)));
    let filaments = pow(1.0 - abs(2.0 * clouds(vec3f(globe.place, 0.5 * normal.z) * 4.0) - 1.0), 9.0);
    let shell = smoothstep(0.0, 0.2, 1.0 - radius) * (0.25 + radius * radius);
    let colour = mix(vec3f(0.2, 0.55, 0.8), vec3f(1.0, 0.36, 0.25), smoothstep(0.35, 0.85, radius));
    let fireball = exp(-globe.spin.w * 0.6 - 3.0 * radius * radius) * smoothstep(0.0, 0.4, 1.0 - radius);
    return vec4f(colour * shell * (0.25 + 0.75 * filaments) + fireball, 0.0);
}

@fragment
fn paint(globe: Corner) -> @location(0) vec4f {
    let radius = length(globe.place);
    let normal = vec3f(globe.place / max(radius, 1.0), -sqrt(saturate(1.0 - radius * radius)));
    let cover = saturate((1.0 - radius) / globe.form.x + 0.5);
    var colour: vec4f;
    switch u32(globe.form.y) {
        case STAR: { colour = star(globe, normal, cover); }
        case REMNANT: { colour = remnant(globe, normal); }
        case RETICLE: { colour = vec4f(0.61, 0.76, 1.0, 1.0) * saturate((0.06 - abs(radius - 1.0)) / globe.form.x + 0.5); }
        default: { colour = planet(globe, normal, cover); }
    }
    return colour * globe.pale.w;
}
