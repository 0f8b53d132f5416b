// What a body is. A body of stars is a whole population, shown as one of its stars.

struct Life {
    // The kind in the lowest two bits, then IN_BULGE, and above that the galaxy that it started in.
    tags: u32,
    // When it took its present kind. Myr from the start.
    since: f32,
    // Of the star that is shown, or that the gas last was. Solar masses.
    star_mass: f32,
    // Of the gas around it, if it is gas. M☉ / pc³.
    density: f32,
}

const STAR = 0u;
const GAS = 1u;
const DARK = 2u;
const IN_BULGE = 4u;
// Solar masses.
const LIGHTEST_SUPERNOVA = 8.0;

fn kind_of(life: Life) -> u32 {
    return life.tags & 3u;
}

fn galaxy_of(life: Life) -> u32 {
    return life.tags >> 3u;
}

fn is_black_hole(life: Life) -> bool {
    return (life.tags & 7u) == (DARK | IN_BULGE);
}
