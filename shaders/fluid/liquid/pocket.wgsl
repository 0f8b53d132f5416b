// Each pocket's sums, which lie at the index that labels it.

const POCKET_CROWDING = 0u;
// The particles' volume less the open space.
const POCKET_EXCESS = 1u;
const POCKET_LIQUID_CELLS = 2u;
const POCKET_AIR_CELLS = 3u;
const POCKET_SUMS = 4u;
// Coarse enough to sum the largest grid.
const POCKET_ONE = 512.0;
