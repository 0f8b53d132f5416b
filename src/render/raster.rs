//! Triangles painted in software, as shaders/dash does, for a picture where there is no GPU.

use freefall_model::vertex::Vertex;
use glam::{UVec2, Vec2, Vec3, Vec4, vec2};

use super::PixelFrame;

/// Within a pixel, as a GPU places four. None lies on a round coordinate, where two triangles would both claim it.
const SAMPLES: [Vec2; 4] =
    [vec2(0.3751, 0.1253), vec2(0.8751, 0.3753), vec2(0.1251, 0.6253), vec2(0.6251, 0.8753)];

/// `density` is pixels per CSS pixel.
pub fn paint_triangles(frame: &mut PixelFrame, vertices: &[Vertex], density: Vec2) {
    let mut samples = vec![[[0; 3]; SAMPLES.len()]; frame.pixels.len()];
    for triangle in vertices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|corner| corner.position * density);
        let colours = triangle.map(|corner| Vec4::from(corner.colour.map(f32::from)));
        let area = (b - a).perp_dot(c - a);
        let (from, to) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().as_uvec2().min(frame.size));
        for pixel in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| UVec2::new(x, y))) {
            for (sample, offset) in
                samples[(pixel.y * frame.size.x + pixel.x) as usize].iter_mut().zip(SAMPLES)
            {
                let [a, b, c] = [a, b, c].map(|corner| corner - (pixel.as_vec2() + offset));
                let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                if shares.is_finite() && shares.min_element() >= 0.0 {
                    let colour = colours[0] * shares.x + colours[1] * shares.y + colours[2] * shares.z;
                    let blended = Vec3::from(sample.map(f32::from)).lerp(colour.truncate(), colour.w / 255.0);
                    *sample = blended.round().to_array().map(|level| level as u8);
                }
            }
        }
    }
    for (pixel, samples) in frame.pixels.iter_mut().zip(samples) {
        let mean = |channel: usize| {
            samples.iter().map(|sample| usize::from(sample[channel])).sum::<usize>() / SAMPLES.len()
        };
        *pixel = [mean(0), mean(1), mean(2), 255].map(|level| level as u8);
    }
}
