// What globes and bands are drawn on.

struct Sheet {
    // CSS pixels.
    size: vec2f,
    // Pixels in a CSS pixel.
    density: f32,
}

@group(0) @binding(0) var<uniform> sheet: Sheet;

fn clip_position(pixel: vec2f) -> vec4f {
    return vec4f((pixel / sheet.size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
