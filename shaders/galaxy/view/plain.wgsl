// The plain picture: a soft point for each body, in one pass and with no compute shader.

#import galaxy/life
#import galaxy/view/look
#import galaxy/view/point

// The position and velocity of the followed body, and of the one followed before.
@group(0) @binding(4) var<uniform> anchors: mat4x4f;

@vertex
fn vertex(
    @builtin(vertex_index) corner: u32, @builtin(instance_index) id: u32,
    @location(0) body: vec4f, @location(1) velocity: vec4f, @location(2) tags: u32, @location(3) history: vec3f,
) -> Point {
    let life = Life(tags, history.x, history.y, history.z);
    let origin = mix(anchors[0] - look.rewind * anchors[1], anchors[2] - look.rewind * anchors[3], look.glide).xyz;
    return point_of(corner, id, life, body.xyz - look.rewind * velocity.xyz - origin, velocity.xyz);
}

@fragment
fn paint(point: Point) -> @location(0) vec4f {
    return colour_at(point);
}
