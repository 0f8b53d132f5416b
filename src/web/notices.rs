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

impl Notice {
    fn is_plain_error(&self) -> bool {
        self.is_error && self.action.is_none()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Notices {
    /// Each with the number that had been posted before it.
    shown: RwSignal<Vec<(u32, Notice)>>,
    posted: StoredValue<u32>,
}

impl Notices {
    pub fn post(self, notice: Notice) {
        let (text, serial) = (notice.text.clone(), self.posted());
        self.posted.set_value(serial + 1);
        self.dismiss(&text);
        if !notice.is_error {
            Timeout::new(NOTICE_MS, move || self.retain(&|own, _| own != serial)).forget();
        }
        self.shown.update(|shown| {
            if shown.len() == MOST_SHOWN {
                shown.remove(0);
            }
            shown.push((serial, notice));
        });
    }

    pub fn shown(self) -> Vec<Notice> {
        self.shown.read().iter().map(|(_, notice)| notice.clone()).collect()
    }

    /// How many there have been. It is the serial number of the next.
    pub fn posted(self) -> u32 {
        self.posted.get_value()
    }

    pub fn last_error_from(self, first: u32) -> Option<String> {
        let shown = self.shown.read();
        let (_, notice) =
            shown.iter().rfind(|(serial, notice)| notice.is_plain_error() && *serial >= first)?;
        Some(notice.text.clone())
    }

    pub fn dismiss_errors_from(self, first: u32) {
        self.retain(&|serial, notice| !notice.is_plain_error() || serial < first);
    }

    pub fn dismiss(self, text: &str) {
        self.retain(&|_, notice| notice.text != text);
    }

    /// Withdraws offers that were made for a run which has ended.
    pub fn withdraw_offers(self) {
        self.retain(&|_, notice| notice.action.is_none());
    }

    fn retain(self, is_kept: &dyn Fn(u32, &Notice) -> bool) {
        self.shown.update(|shown| shown.retain(|(serial, notice)| is_kept(*serial, notice)));
    }
}
