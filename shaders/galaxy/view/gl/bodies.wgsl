// The CPU's bodies, from textures, with the functions of ../bodies.wgsl. They are already at the moment
// shown, and `look.aim` is measured from the origin.

#import galaxy/life

@group(0) @binding(10) var positions: texture_2d<f32>;
@group(0) @binding(11) var velocities: texture_2d<f32>;
@group(0) @binding(12) var lives: texture_2d<u32>;

// Must match src/scenes/galaxy/pictures/gl/table.rs.
const ROW_LENGTH = 1024u;

fn texel_of(index: u32) -> vec2u {
    return vec2u(index % ROW_LENGTH, index / ROW_LENGTH);
}

fn life_of(id: u32) -> Life {
    let words = textureLoad(lives, texel_of(id), 0);
    return Life(words.x, bitcast<f32>(words.y), bitcast<f32>(words.z), bitcast<f32>(words.w));
}

fn velocity_of(id: u32) -> vec3f {
    return textureLoad(velocities, texel_of(id), 0).xyz;
}

fn place_of(id: u32) -> vec3f {
    return textureLoad(positions, texel_of(id), 0).xyz;
}

fn anchor() -> vec3f {
    return vec3f();
}
