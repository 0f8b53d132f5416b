//! Code that is downloaded when it is first needed.

use std::pin::Pin;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use super::kit::parts::{live, nothing};
use super::notices::Notice;
use super::shell;
use super::stage::Stage;

/// `fetch_part!(name: Type = value)` awaits the part `name`, and gives `Result<Type, SplitLoaderError>`.
/// In the `site` build, whatever is reached only through `value` goes into that part's file.
macro_rules! fetch_part {
    ($name:ident: $type:ty = $value:expr) => {{
        #[cfg_attr(feature = "site", wasm_split_helpers::wasm_split($name, fallible))]
        fn $name() -> Result<$type, wasm_split_helpers::SplitLoaderError> {
            Ok($value)
        }
        let part = $name();
        #[cfg(feature = "site")]
        let part = part.await;
        part
    }};
}

/// `on_demand!(stage, build)` shows `build(stage)` once its code has arrived. All such views share one
/// part, because each further part makes the whole download larger.
macro_rules! on_demand {
    ($stage:expr, $build:expr) => {
        $crate::web::lazy::when_fetched($stage, || {
            Box::pin(async { $crate::web::lazy::fetch_part!(extras: $crate::web::lazy::Build = $build) })
        })
    };
}

/// [`on_demand!`] for a view that is mounted with its scene, and must not hold up that scene's first frame.
macro_rules! after_first_frame {
    ($stage:expr, $build:expr) => {{
        let stage: $crate::web::stage::Stage = $stage;
        let was_pictured = stage.was_pictured();
        $crate::web::kit::parts::live(move || match was_pictured.get() {
            true => $crate::web::lazy::on_demand!(stage, $build),
            false => $crate::web::kit::parts::nothing(),
        })
    }};
}
pub(super) use after_first_frame;
pub(super) use fetch_part;
pub(super) use on_demand;

pub type Build = fn(Stage) -> AnyView;
type Fetch = fn() -> Pin<Box<dyn Future<Output = Result<Build, SplitLoaderError>>>>;

pub fn when_fetched(stage: Stage, fetch: Fetch) -> AnyView {
    let arrived = RwSignal::new(None);
    request(stage, fetch, arrived);
    live(move || arrived.get().map_or_else(nothing, |build| untrack(|| build(stage))))
}

fn request(stage: Stage, fetch: Fetch, arrived: RwSignal<Option<Build>>) {
    spawn_local(async move {
        match fetch().await {
            Ok(build) => _ = arrived.try_set(Some(build)),
            Err(_) => stage
                .notices
                .post(download_failure("Part of Freefall", move || request(stage, fetch, arrived))),
        }
    });
}

/// Says that the part for `what` did not arrive.
pub fn download_failure(what: &str, retry: impl Fn() + Send + Sync + 'static) -> Notice {
    // Online, the host may have replaced this build, and only a reload finds the new one.
    let retry = move || if window().navigator().on_line() { shell::reload() } else { retry() };
    Notice {
        text: format!("{what} could not be downloaded. Check the connection."),
        is_error: true,
        action: Some(("Try again".into(), Arc::new(retry))),
    }
}
