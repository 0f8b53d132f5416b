//! The page around the scene: its bars, its panel and its dialogs.

mod about;
mod app;
mod controls;
mod device_check;
mod dialogs;
mod film;
mod hint;
mod lesson;
mod lesson_card;
mod messages;
mod panel;
mod pictures;
mod share;
mod slider;
mod transport;

pub use app::App;
