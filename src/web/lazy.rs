//! Code that is downloaded when it is first needed.

use std::sync::Arc;

use leptos::prelude::window;

use super::notices::Notice;
use super::shell;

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
pub(super) use fetch_part;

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
