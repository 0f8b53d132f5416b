//! Line icons on a 24-unit grid.

use freefall_model::scenes::dash::level::Kind;

pub use crate::web::kit::icons::{BIN, PAUSE, PLAY, REDO, RESTART, SHARE, UNDO};

pub const LEVELS: &str = "M5 5h5v5H5zM14 5h5v5h-5zM5 14h5v5H5zM14 14h5v5h-5z";
pub const PRACTICE: &str = "M12 4l8 8-8 8-8-8zM12 12v.01";
pub const ADD_CHECKPOINT: &str = "M12 3l9 9-9 9-9-9zM12 9v6M9 12h6";
pub const REMOVE_CHECKPOINT: &str = "M12 3l9 9-9 9-9-9zM9 12h6";
pub const EDIT: &str = "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3";
pub const SOUND: &str = "M4 10v4h3l5 4V6l-5 4zM15.5 9.5a4 4 0 0 1 0 5M18 7a8 8 0 0 1 0 10";
pub const MUTED: &str = "M4 10v4h3l5 4V6l-5 4zM16 10l4 4M20 10l-4 4";
pub const NEXT: &str = "M5 12h14M13 6l6 6-6 6";
pub const SNAP: &str = "M9 4v16M15 4v16M4 9h16M4 15h16";
pub const CHECK: &str = "M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 0 0-17 0M8.5 12l2.5 2.5 4.5-5";
pub const MARK: &str = "M6 12a6 6 0 1 0 12 0 6 6 0 0 0-12 0M12 3v5M12 16v5M3 12h5M16 12h5";
pub const DETAILS: &str = "M5 7h14M5 12h14M5 17h8";
pub const MOVE: &str = "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5";
pub const ERASE: &str = "M9 19l-5-5L14 4l6 6-9 9zM8 10l6 6M9 19h11";
pub const NEW: &str = "M12 5v14M5 12h14";
pub const DUPLICATE: &str = "M9 9h11v11H9zM5 15H4V4h11v1";
pub const DONE: &str = "M19 12H5M11 6l-6 6 6 6";
pub const WATCH: &str = "M2.5 12q9.5-12 19 0-9.5 12-19 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0";
pub const IMPORT: &str = "M4 18V6h6l2 2h8v10z";
pub const EXPORT: &str = "M12 4v11M8 11l4 4 4-4M5 19h14";

pub fn of(kind: Kind) -> &'static str {
    match kind {
        Kind::Spike => "M5 19h14L12 4z",
        Kind::HangingSpike => "M5 5h14l-7 15z",
        Kind::Block => "M4 5.5h16v13H4z",
        Kind::Pad => "M4 19h16l-2-3H6zM8 11l4-4 4 4",
        Kind::HangingPad => "M4 5h16l-2 3H6zM8 13l4 4 4-4",
        Kind::Orb => "M4 12a8 8 0 1 0 16 0 8 8 0 0 0-16 0M9 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
        Kind::GravityUp => "M6 11l6-6 6 6M6 18l6-6 6 6",
        Kind::GravityDown => "M6 6l6 6 6-6M6 13l6 6 6-6",
        Kind::Slow => "M15 6l-6 6 6 6",
        Kind::Normal => "M9 6l6 6-6 6",
        Kind::Fast => "M6 6l6 6-6 6M13 6l6 6-6 6",
        Kind::Fly => "M21 12 4 5l4 7-4 7z",
        Kind::Run => "M7 7h10v10H7zM3 20h18",
    }
}
