//! Short messages to the user.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

const MOST_SHOWN: usize = 4;
const NOTICE_MS: u32 = 12_000;

#[derive(Clone)]
pub struct Notice {
    pub text: String,
    /// An error stays until it is dismissed.
    pub is_error: bool,
    pub action: Option<(String, Arc<dyn Fn() + Send + Sync>)>,
}

#[derive(Clone, Copy)]
pub struct Notices(pub RwSignal<Vec<Notice>>);

impl Notices {
    pub fn post(self, notice: Notice) {
        let text = notice.text.clone();
        self.dismiss(&text);
        if !notice.is_error {
            Timeout::new(NOTICE_MS, move || self.dismiss(&text)).forget();
        }
        self.0.update(|shown| {
            if shown.len() == MOST_SHOWN {
                shown.remove(0);
            }
            shown.push(notice);
        });
    }

    pub fn dismiss(self, text: &str) {
        self.0.update(|shown| shown.retain(|notice| notice.text != text));
    }

    /// Withdraws offers that were made for a run which has ended.
    pub fn withdraw_offers(self) {
        self.0.update(|shown| shown.retain(|notice| notice.action.is_none()));
    }
}
