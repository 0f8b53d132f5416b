//! The buttons, dialogs and charts that the page and every scene are built from.

mod axis;
mod button;
mod chart;
mod dialog;
pub mod drawing;
mod field;
mod figure;
mod grip;
pub mod icons;
pub mod parts;
mod scale_bar;
mod slider;

pub use button::{IconButton, captioned_button, disclosure, file_picker, icon_button};
pub use chart::{Chart, Series};
pub use dialog::{CopyButton, Modal, sheet};
pub use field::{choice_field, number_field};
pub use figure::Figure;
pub use grip::Grip;
pub use icons::Icon;
pub use scale_bar::{SHORTEST_BAR, scale_bar};
pub use slider::Slider;
