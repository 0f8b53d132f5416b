// Adds up the sprites that choose.wgsl has made.

#import galaxy/view/billboard

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @location(0) point: vec4f, @location(1) cloud: vec4f, @location(2) place: vec4f) -> Corner {
    return corner_of(corner, point, cloud, place);
}

@fragment
fn glow(corner: Corner) -> @location(0) vec4f {
    return light_at(corner);
}
