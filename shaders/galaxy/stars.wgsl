// Single stars, in solar masses and Myr.

// Kroupa (2001), from 0.08 to 100. It is drawn by mass, not by number, because each body stands
// for an equal mass of stars.
fn birth_mass(quantile: f32) -> f32 {
    const BELOW_KNEE = 0.63557;
    let drawn = quantile * 2.26883;
    if drawn < BELOW_KNEE {
        return pow(0.7 * drawn + 0.17067, 1.0 / 0.7);
    }
    return pow(1.23114 - 0.6 * (drawn - BELOW_KNEE), -1.0 / 0.3);
}

// Raiteri et al. (1996), at solar metals.
fn lifetime(mass: f32) -> f32 {
    let x = log2(mass) * 0.30103;
    return pow(10.0, 3.978 - 3.4178 * x + 0.8433 * x * x);
}
