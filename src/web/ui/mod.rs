//! The components that every scene shares.

mod about;
mod app;
mod axis;
mod chart;
mod controls;
mod device_check;
mod dialog;
mod figure;
pub mod icons;
mod lesson;
mod messages;
mod opening;
mod panel;
pub mod parts;
mod pictures;
mod share;
mod transport;

pub use app::App;
pub use chart::{Chart, Series};
pub use dialog::{CopyButton, Modal, sheet};
pub use figure::Figure;
pub use icons::{Icon, IconButton};
pub use opening::open_button;
