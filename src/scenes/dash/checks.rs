//! A known answer for Dash's one shader.

use super::{Dash, SHADER};
use crate::check;
use crate::check::{Check, SIDE, Trial, Verdict, expect};

pub static ALL: &[Check] = &[check!(on_request, SHADER, picture_is_lit)];

async fn picture_is_lit(trial: Trial) -> Verdict {
    let mut dash = Dash::new(&trial.host, &trial.settings("", ""));
    trial.start(&mut dash).await;
    let blue = trial.picture(&mut dash).await?.level(2, [SIDE / 2; 2], SIDE / 2);
    expect(&[("picture's blue", blue, [10.0, 150.0])])
}
