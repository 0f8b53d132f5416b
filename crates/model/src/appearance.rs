//! How planets look, in a visit to a star and in Orbits.

/// In the order of shaders/orrery/globes.wgsl.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    Rock,
    Ocean,
    Bands,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    pub surface: Surface,
    /// Two sRGB colours, as 0xrrggbb: the darker, then the paler.
    pub colours: [u32; 2],
    /// Of its equator. Degrees.
    pub tilt: f64,
    pub has_rings: bool,
}

impl Appearance {
    pub const fn new(surface: Surface, colours: [u32; 2], tilt: f64) -> Self {
        Self { surface, colours, tilt, has_rings: false }
    }
}

pub const MERCURY: Appearance = Appearance::new(Surface::Rock, [0x6f6a66, 0xb5aca2], 0.0);
pub const VENUS: Appearance = Appearance::new(Surface::Bands, [0xdcc08a, 0xf4e8c8], 177.4);
pub const EARTH: Appearance = Appearance::new(Surface::Ocean, [0x16407e, 0x4f7d3c], 23.4);
pub const MARS: Appearance = Appearance::new(Surface::Rock, [0x7a3f28, 0xd98c56], 25.2);
pub const JUPITER: Appearance = Appearance::new(Surface::Bands, [0xa56f48, 0xf0e2cc], 3.1);
pub const SATURN: Appearance =
    Appearance { has_rings: true, ..Appearance::new(Surface::Bands, [0xc4a46a, 0xefe0b8], 26.7) };
pub const URANUS: Appearance = Appearance::new(Surface::Bands, [0x9fd4dc, 0xc4ecee], 97.8);
pub const NEPTUNE: Appearance = Appearance::new(Surface::Bands, [0x3f68c8, 0x86b0ec], 28.3);
pub const MOON: Appearance = Appearance::new(Surface::Rock, [0x6a6866, 0xcfcac2], 0.0);

pub const GIANTS: [[u32; 2]; 5] = [
    [0xa5683f, 0xf2dfc2],
    [0xc2a468, 0xf2e6c4],
    [0x3d66c4, 0x9cc4f0],
    [0x4fa3a0, 0xcdeee4],
    [0x8a5570, 0xe8c4b4],
];
pub const ROCKS: [[u32; 2]; 3] = [[0x625d5a, 0xb8b0a6], [0x7a3f28, 0xdc925c], [0x8a7448, 0xe6d2a0]];
