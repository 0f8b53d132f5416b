//! The page. [`engine`] runs the scene and owns plain state; [`ui`] and [`scenes`] are Leptos
//! components; [`stage::Stage`] is all that passes between them.

mod address;
mod canvas2d;
mod capture;
mod dom;
mod engine;
mod lazy;
mod navigation;
mod notices;
mod outage;
mod runs;
mod scenes;
mod shell;
mod stage;
mod storage;
mod ui;

pub fn main() {
    std::panic::set_hook(Box::new(|panic| shell::crashed(&panic.to_string())));
    leptos::mount::mount_to_body(ui::App);
}
