//! The parameters that every scene has.

use super::{Kind, Param, Range, Tier};

crate::choices! {
    pub enum Controls {
        Full = ("full", "Full"),
        None = ("none", "None"),
    }
}

crate::choices! {
    pub enum EngineChoice {
        Auto = ("auto", "Automatic"),
        Gpu = ("gpu", "GPU"),
        Cpu = ("cpu", "CPU"),
    }
}

crate::params! {
    SPEED: f64 =
        Param::new("speed", "Speed", Kind::Number(Range::log(0.1, 8.0).limit(0.0, 100.0)), "1")
            .help("How many steps are taken each second. It never changes the size of a step.")
            .unit(|_| "×")
            .for_viewing()
            .tier(Tier::Hidden);
    PAUSED: bool =
        Param::new("paused", "Paused", Kind::Switch, "0").help("Stops the clock.").for_viewing().tier(Tier::Hidden);
    UI: Controls =
        Param::new("ui", "Controls", Kind::Choice(Controls::CHOICES), "full")
            .help("`none` shows the scene alone, for embedding.")
            .for_viewing()
            .tier(Tier::Hidden);
    SEED: u32 =
        Param::new(
            "seed",
            "Seed",
            Kind::Number(Range::linear(1.0, 100.0).limit(0.0, u32::MAX as f64).whole()),
            "1",
        )
        .help("Picks the random starting state.")
        .only_if(|settings| settings.scene.count.is_some());
    ENGINE: EngineChoice =
        Param::new("engine", "Engine", Kind::Choice(EngineChoice::CHOICES), "auto")
            .help("What computes the scene. Automatic takes the GPU, unless there is none or the CPU is faster.")
            .for_viewing();
    LESSON: String =
        Param::new("lesson", "Lesson", Kind::Choice(crate::curriculum::KEYS), "none")
            .help("Starts a guided lesson, which sets the scene itself.")
            .for_viewing()
            .tier(Tier::Hidden);
    LESSON_STEP: u32 =
        Param::new("lesson-step", "Step", Kind::Number(Range::linear(0.0, 99.0).whole()), "0")
            .help("The lesson's step, from 1. A link that names a preset too keeps its own settings there.")
            .for_viewing()
            .tier(Tier::Hidden);
}
