//! The lessons, as data over links. Each step sets the controls, and may ask for a prediction or point at a chart.

pub struct Lesson {
    pub key: &'static str,
    pub title: &'static str,
    pub steps: &'static [Step],
}

pub struct Step {
    /// The whole scene, written as in a link. It must give what the text describes from a fresh start.
    pub pairs: &'static str,
    pub text: &'static str,
    /// Predictions to choose from.
    pub choices: &'static [&'static str],
    /// Which of them comes true.
    pub answer: usize,
    /// The id of a part of the panel.
    pub points_at: Option<&'static str>,
}

const fn say(pairs: &'static str, text: &'static str) -> Step {
    Step { pairs, text, choices: &[], answer: 0, points_at: None }
}

impl Step {
    const fn ask(self, choices: &'static [&'static str], answer: usize) -> Self {
        Self { choices, answer, ..self }
    }

    const fn point(self, id: &'static str) -> Self {
        Self { points_at: Some(id), ..self }
    }
}

/// The choices of the `lesson` parameter.
pub const KEYS: &[(&str, &str)] = &[
    ("none", "None"),
    (ALL[0].key, ALL[0].title),
    (ALL[1].key, ALL[1].title),
    (ALL[2].key, ALL[2].title),
    (ALL[3].key, ALL[3].title),
    (ALL[4].key, ALL[4].title),
    (ALL[5].key, ALL[5].title),
    (ALL[6].key, ALL[6].title),
];

pub const ALL: [Lesson; 7] = [
    Lesson { key: "dark-matter", title: "Why we infer dark matter", steps: DARK_MATTER },
    Lesson { key: "arms", title: "Why discs grow arms", steps: ARMS },
    Lesson { key: "tails", title: "How tidal tails form", steps: TAILS },
    Lesson { key: "dam-break", title: "A dam break against the experiment", steps: DAM_BREAK },
    Lesson { key: "archimedes", title: "Why things float", steps: ARCHIMEDES },
    Lesson { key: "kepler", title: "Kepler's laws, by measuring", steps: KEPLER },
    Lesson { key: "three-bodies", title: "Why three bodies cannot be predicted", steps: THREE_BODIES },
];

const DARK_MATTER: &[Step] = &[
    say("preset=milky-way", "Orbits weigh a galaxy: the more mass inside an orbit, the faster it must go. The chart measures this model's gas, and the dots are the real Milky Way.")
        .point("rotation-chart"),
    say("preset=milky-way", "Nearly all the light lies within 10 kpc. If stars and gas were all there is, how fast would gas at 15 kpc go round, beside gas at 6 kpc?")
        .ask(&["Faster", "As fast", "Slower"], 2),
    say("preset=milky-way&halo=none", "Built from visible matter alone, the curve falls, as it does for planets far from the Sun. The real dots stay high, so something unseen pulls there.")
        .point("rotation-chart"),
    say("preset=milky-way&show-halo=1", "Here is the dark halo again, in violet. What will the outer disc do if the halo vanishes while it turns?")
        .ask(&["Fall inwards", "Carry on", "Fly outwards"], 2),
    say("preset=milky-way&show-halo=1&halo-speed=0&built-with=halo-speed:172", "It is moving too fast for the visible mass to hold. Real discs do not fly apart, and that is the evidence."),
];

const ARMS: &[Step] = &[
    say("preset=spiral&toomre=3&gas=0&camera=0,90,15", "Nobody draws arms into these galaxies. Here the stars have much random motion: Toomre's Q is 3. Any clump scatters before its gravity can gather more."),
    say("preset=spiral&toomre=3&gas=0&camera=0,90,15", "Next the same disc starts with a third of that random motion, at Q = 1. The inside goes round sooner than the outside. What will grow?")
        .ask(&["Nothing", "Trailing arms", "Leading arms"], 1),
    say("preset=spiral&toomre=1&gas=0&camera=0,90,15", "Watch for 200 Myr. Chance clumps pull in their neighbours, and the uneven turning shears them into arms whose tips trail. The arms then stir the stars, and fade."),
    say("preset=spiral&camera=0,90,15", "Gas sheds its random motion, so it can make arms again and again. Stars form where it piles up, and they are why arms are blue.")
        .point("birth-chart"),
];

const TAILS: &[Step] = &[
    say("preset=antennae&tilt=10&colour=galaxy", "Each galaxy pulls harder on the other's near side than on its far side. Both discs spin the way they orbit. Watch the pass, and the 300 Myr after it."),
    say("preset=antennae&tilt=10&colour=galaxy", "Next comes the same pass, with both discs spinning against the orbit. What happens to the tails?")
        .ask(&["Longer", "The same", "Much shorter"], 2),
    say("preset=antennae&tilt=170&colour=galaxy", "A star that goes round with the passing galaxy is pulled one way for a long time. Going against it, the pull soon reverses, and little is torn off."),
    say("preset=antennae", "With tilted discs this makes the Antennae, as Alar and Juri Toomre showed in 1972. Friction between the haloes takes the orbit's energy, so they merge.")
        .point("energy-chart"),
];

const DAM_BREAK: &[Step] = &[
    say("scene=fluid&preset=dam-break&paused=1", "In 1952 Martin and Moyce let a column of water collapse, twice as high as it was wide, and timed its front along the floor."),
    say("scene=fluid&preset=dam-break&paused=1", "Gravity pulls on the water all the while. How will the front move?")
        .ask(&["Ever faster", "Faster, then steadily", "Ever slower"], 1),
    say("scene=fluid&preset=dam-break&speed=0.3", "The line is this run and the dots are the experiment. The column has only so much height to turn into speed, so the curve straightens.")
        .point("dam-chart"),
];

const ARCHIMEDES: &[Step] = &[
    say("scene=fluid&preset=still&drag=3&floats=1b500,600,505,360,200,0&paused=1", "This block is half as dense as water. Let go, it will push some water aside, and the level all around will rise."),
    say("scene=fluid&preset=still&drag=3&floats=1b500,600,505,360,200,0&paused=1", "Once it is at rest, what will the water that it has pushed aside weigh, beside the block?")
        .ask(&["Half as much", "The same", "Twice as much"], 1),
    say("scene=fluid&preset=still&drag=3&floats=1b500,600,505,360,200,0", "The displaced water is measured from the rise of the level. The block sinks until that weighs as much as it does, which is Archimedes' principle.")
        .point("buoyancy-chart"),
    say("scene=fluid&preset=still&drag=3&floats=1b2000,600,505,360,200,0&paused=1", "This block is twice as dense as water. What will the water that it pushes aside weigh?")
        .ask(&["Half as much", "The same", "Twice as much"], 0),
    say("scene=fluid&preset=still&drag=3&floats=1b2000,600,505,360,200,0", "It cannot displace more than its own size. The water bears half of its weight, and the floor bears the rest.")
        .point("buoyancy-chart"),
    say("scene=fluid&preset=boat&drag=3&floats=1h450,600,445,440,180", "This hull is made of denser stuff still, but its shape pushes aside enough. Press above it to pour water in, until it no longer can.")
        .point("buoyancy-chart"),
];

const KEPLER: &[Step] = &[
    say("scene=orbits&preset=ellipses&camera=0,90,1.25,-0.6,0,0&body=Oval", "Oval's path closes on itself. It is an ellipse, with the Sun at one focus and not in the middle. The chart measures how near and how far it goes.")
        .point("distance-chart"),
    say("scene=orbits&preset=ellipses&camera=0,90,1.25,-0.6,0,0&body=Oval", "A line from the Sun to Oval sweeps out some area each month. Where does it sweep out most?")
        .ask(&["Near the Sun", "Far away", "The same"], 2),
    say("scene=orbits&preset=ellipses&camera=0,90,1.25,-0.6,0,0&body=Oval&areas=1", "Each wedge takes one month. Near the Sun it is short and wide, because the planet hurries there, and the measured areas are equal.")
        .point("area-chart"),
    say("scene=orbits&preset=ellipses", "Oval's orbit has a semi-major axis of 1 au, and takes a year. How long would one of 4 au take?")
        .ask(&["4 years", "8 years", "16 years"], 1),
    say("scene=orbits&preset=ellipses&pace=300", "Each planet gets a dot once a lap has been timed. They lie on one line, T² = a³, whatever their shapes. Drag a planet to test it.")
        .point("kepler-chart"),
];

const THREE_BODIES: &[Step] = &[
    say("scene=orbits&preset=pythagorean&camera=0,90,2.5&system=1,0:Mass+4,4,0,-2,0,0,0,-0.5,0:Mass+5,5,0,1.6,0,0,0,0.4,0", "Two bodies repeat one ellipse for ever. A formula says where they will be at any time."),
    say("scene=orbits&preset=pythagorean", "Three have no such formula, and must be followed step by step. Watch until t = 60: the lightest is thrown out upwards, and the others leave as a pair."),
    say("scene=orbits&preset=pythagorean", "Next the lightest starts 0.001 further to the right, which is a tenth of a pixel. What changes?")
        .ask(&["Nothing to see", "The ending"], 1),
    say("scene=orbits&preset=pythagorean&system=1,0:Mass+3,3,0,1.001,3,0,0,0,0:Mass+4,4,0,-2,-1,0,0,0,0:Mass+5,5,0,1,-1,0,0,0,0", "It begins the same, but each close pass multiplies the difference. The energy holds to eleven digits, so this is no error. No real start is known well enough.")
        .point("energy-chart"),
    say("scene=orbits&preset=figure-eight", "A few starts are stable, like this one. Drag a body a little, and then a lot, to find where order ends."),
];
