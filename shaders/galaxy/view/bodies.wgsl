// The bodies, from the buffers of the GPU's simulation. gl/bodies.wgsl has the same functions for the CPU's.

#import galaxy/life
#import galaxy/view/look

@group(0) @binding(1) var<storage, read> positions: array<vec4f>;
@group(0) @binding(2) var<storage, read> velocities: array<vec4f>;
@group(0) @binding(3) var<storage, read> lives: array<Life>;

fn life_of(id: u32) -> Life {
    return lives[id];
}

fn velocity_of(id: u32) -> vec3f {
    return velocities[id].xyz;
}

fn place_of(id: u32) -> vec3f {
    if id >= look.count {
        return vec3f();
    }
    return positions[id].xyz - look.rewind * velocities[id].xyz;
}

// The followed body's place is taken here and not on the CPU, so the view never lags it.
fn anchor() -> vec3f {
    let followed = place_of(look.followed);
    return followed + look.glide * (place_of(look.followed_before) - followed);
}
