fn distance_to_segment(place: vec2f, start: vec2f, end: vec2f) -> f32 {
    let span = end - start;
    let share = saturate(dot(place - start, span) / max(dot(span, span), 1e-12));
    return distance(place, start + share * span);
}
