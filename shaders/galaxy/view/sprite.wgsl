// One billboard: a resolved star, with or without a cloud around it.

struct Sprite {
    // Brightness at the middle of the point.
    point: vec3f,
    // The point's standard deviation. Pixels.
    point_size: f32,
    cloud: vec3f,
    cloud_radius: f32,
    pixel: vec2f,
    // Of the billboard. At 0 it is not drawn.
    radius: f32,
    // Shapes a ragged cloud. At 0 it is round, and below that a ring.
    raggedness: f32,
}
