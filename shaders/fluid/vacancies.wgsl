// Puts new particles into the lowest vacant slots. Counting the vacancies first, where a free list
// would hand them out in any order, keeps a run repeatable.
// The importer gives `tank`, `particles`, `is_vacant` and `newcomer`.

@group(0) @binding(3) var<storage, read_write> vacancies: array<u32>;

const BLOCK = 256u;

fn block_end(block: u32) -> u32 {
    return min((block + 1u) * BLOCK, tank.slots);
}

fn count_block(block: u32) {
    if block * BLOCK >= tank.slots {
        return;
    }
    var count = 0u;
    for (var slot = block * BLOCK; slot < block_end(block); slot++) {
        count += u32(is_vacant(particles[slot]));
    }
    vacancies[block] = count;
}

fn fill_block(block: u32) {
    if block * BLOCK >= tank.slots || vacancies[block] == 0u {
        return;
    }
    var number = 0u;
    for (var earlier = 0u; earlier < block && number < tank.newcomers; earlier++) {
        number += vacancies[earlier];
    }
    for (var slot = block * BLOCK; slot < block_end(block) && number < tank.newcomers; slot++) {
        if is_vacant(particles[slot]) {
            particles[slot] = newcomer(number);
            number++;
        }
    }
}
