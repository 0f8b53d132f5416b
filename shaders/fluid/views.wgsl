// The liquid's views, in either dimension.

const LIQUID_VIEW = 0u;
const PARTICLE_VIEW = 1u;
const SPEED_VIEW = 2u;
const PRESSURE_VIEW = 3u;

// Rises steadily in lightness. The legend in style/fluid.css has the same five stops.
fn scale_colour(share: f32) -> vec3f {
    let shares = saturate(4.0 * share - vec4f(0.0, 1.0, 2.0, 3.0));
    var colour = mix(vec3f(0.11, 0.16, 0.42), vec3f(0.16, 0.42, 0.75), shares.x);
    colour = mix(colour, vec3f(0.18, 0.72, 0.7), shares.y);
    colour = mix(colour, vec3f(0.7, 0.87, 0.4), shares.z);
    return pow(mix(colour, vec3f(1.0, 0.96, 0.75), shares.w), vec3f(2.2));
}
