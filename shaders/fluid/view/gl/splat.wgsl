// Adds up the particles by blending.

#webgl_only
#import fluid/square
#import fluid/view/field
#import fluid/view/gl/state

struct Square {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    @location(1) painted: vec4f,
    @location(2) moved: vec2f,
}

struct Sums {
    @location(0) painted: vec4f,
    @location(1) moved: vec4f,
}

@vertex
fn vertex(moving: Moving) -> Square {
    // The cells belong to the state, so they are read where the particle is in that.
    let near = centre_footprint(moving.motion.xy);
    let corner = vec2u(near.cells.x % stride(), near.cells.x / stride()) - 1u;
    let around = transpose(mat4x2f(
        textureLoad(cells, corner, 0).xy,
        textureLoad(cells, corner + vec2u(1u, 0u), 0).xy,
        textureLoad(cells, corner + vec2u(0u, 1u), 0).xy,
        textureLoad(cells, corner + 1u, 0).xy,
    ));
    let particle = as_shown(moving);
    let own = splat_of(particle, around[0], dot(near.weights, around[1]));
    let place = folded(own.place, look.texels);
    let position = square_position(place, look.texels, is_vacant(particle));
    return Square(position, place, own.weight * vec4f(own.colour, 1.0), own.weight * own.motion);
}

@fragment
fn splat(square: Square) -> Sums {
    let share = bilinear_share(square.place, square.position);
    return Sums(share * square.painted, vec4f(share * square.moved, 0.0, 0.0));
}
