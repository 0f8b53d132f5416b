// Lengths are CSS pixels and times seconds, with y up.

struct Spark {
    position: vec2f,
    velocity: vec2f,
}

const TOP_SPEED = 800.0;
