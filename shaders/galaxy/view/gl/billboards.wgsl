// Dresses the sprites and adds them up. Each has three vertices.

#import galaxy/halo
#import galaxy/view/billboard
#import galaxy/view/dress
#import galaxy/view/gl/bodies
#import galaxy/view/look
#import galaxy/view/sprite
#webgl_only

// The two rows of each `Halo`, and then the marks of the trails.
@group(0) @binding(4) var decorations: texture_2d<f32>;

fn decoration(index: u32) -> vec4f {
    return textureLoad(decorations, texel_of(index), 0);
}

// In the order of choose.wgsl.
fn sprite_at(slot: u32) -> Sprite {
    if slot < look.sprites {
        return body_sprite(slot);
    }
    let index = slot - look.sprites;
    if index < look.haloes {
        let first = decoration(2u * index);
        let second = decoration(2u * index + 1u);
        return halo_sprite(Halo(first.xyz, first.w, second.xyz, second.w));
    }
    return trail_sprite(index - look.haloes, decoration(index + look.haloes));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let sprite = sprite_at(index / 3u);
    let place = vec4f(sprite.pixel, sprite.radius, sprite.raggedness);
    return corner_of(index % 3u, vec4f(sprite.point, sprite.point_size), vec4f(sprite.cloud, sprite.cloud_radius), place);
}

@fragment
fn glow(corner: Corner) -> @location(0) vec4f {
    return light_at(corner);
}
