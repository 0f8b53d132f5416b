//! Dash's one setting.

use super::level::Level;
use crate::settings::{Kind, Param, Tier};

crate::params! {
    LEVEL: String =
        Param::new("level", "Level", Kind::Document(Level::check_link), "classic")
            .help("A built-in level's name, or a level's code from the editor.")
            .live()
            .tier(Tier::Hidden);
}
