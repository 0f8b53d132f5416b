// Fills a buffer with the sprites of dress.wgsl.

#import galaxy/halo
#import galaxy/view/bodies
#import galaxy/view/dress
#import galaxy/view/look
#import galaxy/view/sprite

@group(0) @binding(4) var<storage, read_write> sprites: array<Sprite>;
@group(0) @binding(5) var<storage, read> haloes: array<Halo>;
@group(0) @binding(6) var<storage, read_write> trails: array<vec4f>;

@compute @workgroup_size(64)
fn choose(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x < look.sprites {
        sprites[thread.x] = body_sprite(thread.x);
    }
}

// After the bodies' sprites come one for each rigid halo, and then the trails of a handful of bodies.
@compute @workgroup_size(64)
fn decorate(@builtin(global_invocation_id) thread: vec3u) {
    if look.sprites + thread.x >= arrayLength(&sprites) {
        return;
    }
    let sprite = &sprites[look.sprites + thread.x];
    if thread.x < look.haloes {
        *sprite = halo_sprite(haloes[thread.x]);
    } else {
        let slot = thread.x - look.haloes;
        if frames_ago(slot) == 0u {
            trails[slot] = vec4f(place_of(slot / TRAIL_LENGTH), 1.0);
        }
        *sprite = trail_sprite(slot, trails[slot]);
    }
}
