//! Some live settings also set the starting speeds. A run in which one was changed is no longer in
//! balance, so its link must hold the earlier value too: `halo-speed=0&built-with=halo-speed:172`.

use super::{Kind, Param, Settings, Value, quoted};

pub const KEY: &str = "built-with";

/// Reads pairs such as `gravity:1,halo-speed:172`, whose keys are among `params`.
pub fn parse(text: &str, params: &'static [Param]) -> Result<Vec<(&'static Param, Value)>, String> {
    let pair = |pair: &str| {
        let (key, value) = pair.split_once(':').unwrap_or((pair, ""));
        let is_named = |param: &&Param| {
            param.live && matches!(param.kind, Kind::Number(_)) && param.key.eq_ignore_ascii_case(key.trim())
        };
        let param = params.iter().find(is_named).ok_or_else(|| {
            format!("{} is not a live setting and its value, as in gravity:1", quoted(pair))
        })?;
        Ok((param, param.parse(value).map_err(|rejected| rejected.reason)?))
    };
    text.split(',').filter(|pair| !pair.is_empty()).map(pair).collect()
}

impl Settings {
    /// The settings whose values at the start were not the present ones, with those values.
    pub fn built_with(&self) -> Vec<(&'static Param, Value)> {
        let text = self.scene.param(KEY).map(|_| self.value(KEY).to_string()).unwrap_or_default();
        parse(&text, self.scene.params).unwrap_or_default()
    }

    /// The settings that the starting state is made from.
    pub fn at_start(&self) -> Self {
        let mut start = self.clone();
        self.built_with().into_iter().for_each(|(param, value)| start.set_value(param.key, value));
        start.in_balance()
    }

    /// These settings for a run that is built to suit them.
    pub fn in_balance(mut self) -> Self {
        if self.scene.param(KEY).is_some() {
            self.set_value(KEY, Value::Text(String::new()));
        }
        self
    }

    /// These settings for a run that carries on from one under `earlier`.
    pub fn carrying_on_from(&self, earlier: &Self) -> Self {
        let start = earlier.at_start();
        let changed: Vec<_> = (self.scene.params.iter())
            .filter(|param| (param.shapes_start)(self) && self.value(param.key) != start.value(param.key))
            .map(|param| format!("{}:{}", param.key, start.value(param.key)))
            .collect();
        let mut settings = self.clone().in_balance();
        if !changed.is_empty() {
            settings.set_value(KEY, Value::Text(changed.join(",")));
        }
        settings
    }

    /// Whether `next` says that it was built in a way that this run was not.
    pub(super) fn contradicts_start_of(&self, next: &Self) -> bool {
        let (own, other) = (self.at_start(), next.at_start());
        let is_news = |(param, _): &(&Param, Value)| own.value(param.key) != other.value(param.key);
        next.built_with().iter().any(is_news)
    }
}
