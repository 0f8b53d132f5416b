// From the nearest point of a segment to a place.
fn offset_from_segment(place: vec2f, start: vec2f, end: vec2f) -> vec2f {
    let span = end - start;
    return place - (start + span * saturate(dot(place - start, span) / max(dot(span, span), 1e-12)));
}

fn distance_to_segment(place: vec2f, start: vec2f, end: vec2f) -> f32 {
    return length(offset_from_segment(place, start, end));
}
