//! Line icons on a 24-unit grid.

use leptos::prelude::*;

pub const PLAY: &str = "M8 5.5v13l10.5-6.5z";
pub const PAUSE: &str = "M9 6v12M15 6v12";
pub const STEP: &str = "M6.5 6.5v11L14 12zM18 6v12";
pub const RESTART: &str = "M5 12a7 7 0 1 0 2.3-5.2L5 9M5 4.5V9h4.5";
pub const UNDO: &str = "M9 5 5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3";
pub const REDO: &str = "M15 5l4 4-4 4M19 9h-9a5 5 0 0 0 0 10h3";
pub const SIDE: &str = "M3 12c0-1.4 4-2.5 9-2.5s9 1.1 9 2.5-4 2.5-9 2.5-9-1.1-9-2.5M12 4v2.5M12 17.5V20";
pub const SHARE: &str = "M12 15V4M8.5 7.5 12 4l3.5 3.5M7.5 11H6v9h12v-9h-1.5";
pub const SLIDERS: &str =
    "M4 8h8m4 0h4M4 16h4m4 0h8M12 8a2 2 0 1 0 4 0 2 2 0 0 0-4 0M8 16a2 2 0 1 0 4 0 2 2 0 0 0-4 0";
pub const ABOUT: &str = "M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 0 0-17 0M12 11v5M12 8v.01";
pub const BACK: &str = "M14.5 6 8.5 12l6 6";
pub const CLOCK: &str = "M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 0 0-17 0M12 7.5V12l3 2";
pub const FLAG: &str = "M7 20V4.5h11l-2.5 4 2.5 4H7";
pub const SHELF: &str = "M4 6h5.5l2 2.5H20V18H4z";
pub const BIN: &str = "M5 7h14M10 7V4.5h4V7M7 7l1 12.5h8L17 7";
pub const CLOSE: &str = "M7 7l10 10M17 7 7 17";

#[component]
pub fn Icon(#[prop(into)] path: Signal<&'static str>) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=path />
        </svg>
    }
}
