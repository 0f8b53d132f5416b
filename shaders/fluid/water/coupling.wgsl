// The solids' side of the pressure equations. Reads the importer's `solids` and `responses`.

#import fluid/water/solid
#import fluid/water/tank

// The room that the solids make in a cell in one step: by their response to a field of pressure,
// and by `own` times the motion that they had before it.
fn room_made(centre: vec3f, own: f32) -> f32 {
    var room = 0.0;
    for (var which = 0u; which < tank.solids; which++) {
        let solid = solids[which];
        if is_near(solid, centre) {
            let response = responses[which].velocity + cross(responses[which].spin, centre - solid.centre);
            room += dot(thrust(solid, centre), own * velocity_at(solid, centre) + response);
        }
    }
    return room;
}
