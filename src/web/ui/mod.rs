//! The components that every scene shares.

mod about;
mod app;
mod chart;
mod controls;
mod dialog;
mod figure;
mod icons;
mod messages;
mod panel;
mod share;
mod transport;

pub use app::App;
pub use chart::{Chart, Series};
pub use figure::Figure;
pub use icons::{Icon, IconButton};
