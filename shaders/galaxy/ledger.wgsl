// The energy accounts. Each booked term is measured where it is applied.

struct Ledger {
    // Of the bodies and the moving haloes.
    momentum: vec3f,
    // The share of the mass that lies in the first galaxy's core.
    core_share: f32,
    // Angular momentum about the origin.
    spin: vec3f,
    // The sum of mass × speed, which momentum is small beside.
    motion: f32,
    // Of the stars and the gas.
    centre: vec3f,
    visible_mass: f32,
    // What gas from outside has brought. The momenta include those of what was thrown in.
    infall_momentum: vec3f,
    infall_mass: f32,
    infall_spin: vec3f,
    infall: f32,
    kinetic: f32,
    // Of the bodies in each other's field.
    potential: f32,
    // Of the bodies in the haloes' fields, and of the haloes themselves.
    halo: f32,
    // The total at the start.
    opening: f32,
    // K + |W| at the start. Drift is a fraction of this.
    scale: f32,
    // The total, less the opening total and all that was booked, at the last entry.
    error: f32,
    knobs: f32,
    friction: f32,
    cooling: f32,
    supernovae: f32,
    stars_formed: u32,
    explosions: u32,
    // Of all mass.
    gas_share: f32,
    thrown: f32,
    // 1 if bodies were thrown in since the last entry, and nothing has moved.
    is_throw_unbooked: u32,
}

// Sums over all bodies are made by this many workgroups of 64, and finished by one.
const PARTS = 256u;
