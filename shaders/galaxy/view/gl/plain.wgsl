// The plain picture, which needs no target of floats. Each body has the six vertices of two triangles.

#import galaxy/view/gl/bodies
#import galaxy/view/point
#webgl_only

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    let id = index / 6u;
    return point_of(index % 3u + index % 6u / 3u, id, life_of(id), place_of(id) - anchor(), velocity_of(id));
}

@fragment
fn paint(point: Point) -> @location(0) vec4f {
    return colour_at(point);
}
