//! What a device can be expected to carry, before any frame has been measured.

/// What the browser says of the hardware. An unknown value caps nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hardware {
    pub software_adapter: bool,
    pub memory_gb: Option<f64>,
    pub cores: Option<u32>,
    pub screen_pixels: Option<u32>,
}

impl Hardware {
    /// The fraction of full quality to start from: the smallest cap that applies.
    pub fn scale(&self) -> f64 {
        let memory_at_most = |limit| self.memory_gb.is_some_and(|memory| memory <= limit);
        let cores_at_most = |limit| self.cores.is_some_and(|cores| cores <= limit);
        let pixels_at_least = |limit| self.screen_pixels.is_some_and(|pixels| pixels >= limit);
        [
            (self.software_adapter, 0.40),
            (memory_at_most(2.0), 0.45),
            (memory_at_most(4.0), 0.65),
            (cores_at_most(2), 0.45),
            (cores_at_most(4), 0.70),
            (pixels_at_least(3840 * 2160), 0.65),
            (pixels_at_least(2560 * 1440), 0.85),
        ]
        .into_iter()
        .filter_map(|(applies, cap)| applies.then_some(cap))
        .fold(1.0, f64::min)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fitness {
    /// From [`Hardware::scale`].
    pub scale: f64,
    /// Measured by the start-up probe: about 10⁹ in software, 10¹¹ on a phone, 10¹³ on a good card.
    pub flops: f64,
    /// The share of its largest count that a scene may take. It halves when the GPU fails.
    pub headroom: f64,
    /// No single step may take longer. Seconds.
    pub longest_step: f64,
}

impl Fitness {
    /// For the command line, which does exactly as it is told. A GPU's steps stay well clear of drivers' watchdogs.
    pub const UNLIMITED: Self = Self { scale: 1.0, flops: f64::INFINITY, headroom: 1.0, longest_step: 0.5 };

    /// `flops` are those of a GPU that carries as much. A worker has no watchdog, but must not be taken for dead.
    pub fn of_cpu(scale: f64, flops: f64) -> Self {
        Self { scale, flops, headroom: 1.0, longest_step: 1.5 }
    }

    /// How many floating-point operations one step may cost at the very most.
    pub fn flops_per_step(&self) -> f64 {
        self.flops * self.longest_step
    }

    /// The same device if a step may take only a third of a 60 Hz frame.
    pub fn at_ease(&self) -> Self {
        Self { longest_step: 1.0 / 180.0, ..*self }
    }

    /// The same device if a scene of `steps_per_second` must keep up half its speed.
    pub fn at_half_speed(&self, steps_per_second: f64) -> Self {
        Self { longest_step: 2.0 / steps_per_second, ..*self }
    }
}
