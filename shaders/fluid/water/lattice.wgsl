// Indices and vectors in three dimensions.

// A grid has a border of one closed cell, so a neighbour needs no bounds check.
fn strides_of(size: vec3u) -> vec3u {
    return vec3u(1u, size.x + 2u, (size.x + 2u) * (size.y + 2u));
}

// Counts through a box of points. Past the last one, z is out of range.
fn unfolded(number: u32, size: vec3u) -> vec3u {
    return vec3u(number % size.x, number / size.x % size.y, number / (size.x * size.y));
}

// Of a unit cube.
fn corner_of(number: u32) -> vec3u {
    return vec3u(number, number >> 1u, number >> 2u) & vec3u(1u);
}

fn unit(axis: u32) -> vec3u {
    return vec3u(vec3u(axis) == vec3u(0u, 1u, 2u));
}

fn product(factors: vec3f) -> f32 {
    return factors.x * factors.y * factors.z;
}

fn sum_of(terms: vec3f) -> f32 {
    return terms.x + terms.y + terms.z;
}

fn greatest(values: vec3f) -> f32 {
    return max(values.x, max(values.y, values.z));
}

fn least(values: vec3f) -> f32 {
    return min(values.x, min(values.y, values.z));
}

fn direction_of(vector: vec3f) -> vec3f {
    return vector / max(length(vector), 1e-12);
}

fn limited(vector: vec3f, longest: f32) -> vec3f {
    return vector * min(1.0, longest / max(length(vector), 1e-12));
}
