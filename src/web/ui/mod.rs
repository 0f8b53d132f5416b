//! The components that every scene shares.

mod about;
mod app;
mod axis;
mod chart;
mod controls;
mod device_check;
mod dialog;
mod figure;
mod grip;
mod hint;
pub mod icons;
mod lesson;
mod lesson_card;
mod messages;
mod opening;
mod panel;
pub mod parts;
mod pictures;
mod share;
mod slider;
mod transport;

pub use app::App;
pub use chart::{Chart, Series};
pub use dialog::{CopyButton, Modal, sheet};
pub use figure::Figure;
pub use grip::Grip;
pub use icons::{Icon, IconButton};
pub use opening::open_button;
