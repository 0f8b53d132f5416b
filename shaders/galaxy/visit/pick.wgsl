// Finds the star nearest to a tap.

#import common/dispatch
#import galaxy/life
#import galaxy/view/bodies
#import galaxy/view/look
#import galaxy/view/sight
#on_demand

// The tap, in CSS pixels.
@group(0) @binding(4) var<uniform> tap: vec2f;
// The best claim: closeness in the high nine bits, and the id in the rest. Zero if there is none.
@group(0) @binding(5) var<storage, read_write> best: atomic<u32>;

// CSS pixels.
const REACH = 24.0;

@compute @workgroup_size(WORKGROUP_SIZE)
fn pick(thread: Thread) {
    let id = thread_index(thread);
    if id >= look.count || kind_of(lives[id]) != STAR {
        return;
    }
    let seen = sight(place_of(id) - anchor(), 0.0);
    let miss = distance(seen.pixel / look.density, tap) / REACH;
    if seen.is_seen && miss < 1.0 {
        atomicMax(&best, (u32(511.0 - 510.0 * miss) << 23u) | id);
    }
}
