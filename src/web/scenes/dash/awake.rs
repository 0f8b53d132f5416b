//! Keeps the screen from dimming during a run.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::web::dom::navigator_property;

// web-sys has these only among its unstable bindings.
#[wasm_bindgen]
extern "C" {
    type WakeLock;
    type Sentinel;

    #[wasm_bindgen(method)]
    fn request(this: &WakeLock, kind: &str) -> js_sys::Promise;

    #[wasm_bindgen(method)]
    fn release(this: &Sentinel);
}

#[derive(Default)]
pub struct Awake {
    request: Option<JsFuture>,
}

impl Awake {
    pub fn keep(&mut self, wanted: bool) {
        if wanted && self.request.is_none() {
            let lock = navigator_property("wakeLock");
            self.request =
                lock.is_object().then(|| lock.unchecked_into::<WakeLock>().request("screen").into());
        } else if let Some(request) = self.request.take_if(|_| !wanted) {
            // A device that is saving power refuses, and the game plays all the same.
            spawn_local(async {
                request.await.into_iter().for_each(|lock| lock.unchecked_into::<Sentinel>().release())
            });
        }
    }
}

impl Drop for Awake {
    fn drop(&mut self) {
        self.keep(false);
    }
}
