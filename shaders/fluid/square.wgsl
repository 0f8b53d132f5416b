// A point that is drawn two texels wide covers the four texels that share it bilinearly.

// Places count texels from the centre of the first. Whatever would fall beyond the target folds back onto it.
fn folded(place: vec2f, texels: vec2u) -> vec2f {
    return clamp(place, vec2f(0.0), vec2f(texels - 1u));
}

fn square_position(place: vec2f, texels: vec2u, is_hidden: bool) -> vec4f {
    let uv = (place + 0.5) / vec2f(texels);
    return vec4f(select(vec2f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y), vec2f(4.0), is_hidden), 0.0, 1.0);
}

fn bilinear_share(place: vec2f, position: vec4f) -> f32 {
    let shares = saturate(1.0 - abs(position.xy - 0.5 - place));
    return shares.x * shares.y;
}
