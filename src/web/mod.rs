//! The page. [`host`] runs the scene and owns plain state; [`ui`], [`runs`] and [`scenes`] are Leptos
//! components, built from [`kit`]; [`stage::Stage`] is all that passes between them.

mod address;
mod capture;
mod dom;
mod host;
mod kit;
mod lazy;
mod navigation;
mod notices;
mod opening;
mod outage;
mod runs;
mod scenes;
mod shell;
mod stage;
mod storage;
mod surface;
mod ui;

pub fn main() {
    std::panic::set_hook(Box::new(|panic| shell::crashed(&panic.to_string())));
    leptos::mount::mount_to_body(ui::App);
}
