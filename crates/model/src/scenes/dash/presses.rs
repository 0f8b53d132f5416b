//! The button's history through a run, written `0,140,300-360`. Ghosts, solutions and the command
//! line all use it.

use super::rules::Button;
use crate::settings::quoted;

/// Many times the length of the longest level.
const LAST_TICK: u32 = 10_000_000;

/// Down after `down` finished ticks, and up again after `up`. In a tap they are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub down: u32,
    pub up: u32,
}

/// In order of `down`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presses(pub Vec<Press>);

impl Presses {
    /// The button during the tick that follows `tick` finished ones. Presses must not overlap.
    pub fn button(&self, tick: u32) -> Button {
        let begun = &self.0[..self.0.partition_point(|press| press.down <= tick)];
        begun.last().map_or(Button::UP, |press| Button { pressed: press.down == tick, held: tick < press.up })
    }

    pub fn record(&mut self, tick: u32, button: Button) {
        if button.pressed {
            self.0.push(Press { down: tick, up: tick });
        }
        if let Some(press) = self.0.last_mut().filter(|_| button.held) {
            press.up = tick + 1;
        }
    }

    /// Also takes the list as `freefall solve` prints it, and in any order.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut presses: Vec<Press> = Vec::new();
        let text = text.replace('–', "-").replace(" - ", "-");
        let items = text.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c));
        let mut items = items.filter(|item| !item.is_empty()).peekable();
        while let Some(item) = items.next() {
            let (down, up) = item.split_once('-').unwrap_or((item, item));
            let (Ok(down), Ok(up)) = (down.parse(), up.parse()) else {
                return Err(format!(
                    "{} is neither a tick, such as 140, nor a hold, such as 300-360",
                    quoted(item)
                ));
            };
            if up > LAST_TICK {
                return Err(format!("{} is past the limit, tick {LAST_TICK}", quoted(item)));
            }
            if up < down {
                return Err(format!("the hold {} ends before it starts", quoted(item)));
            }
            // Going back from 976 to 1 and on to 085 is no list in an odd order.
            let goes_back = (1..100).contains(&up) && presses.last().is_some_and(|latest| latest.down > 100);
            if let Some(rest) = items.peek().filter(|rest| goes_back && rest.len() == 3) {
                return Err(format!(
                    "\"{item},{rest}\" is ambiguous: write ticks in order, with no comma in a number"
                ));
            }
            presses.insert(presses.partition_point(|press| press.down <= down), Press { down, up });
        }
        Ok(Self(presses))
    }
}

impl std::fmt::Display for Press {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.down == self.up { self.down.fmt(out) } else { write!(out, "{}-{}", self.down, self.up) }
    }
}

impl std::fmt::Display for Presses {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut presses = self.0.iter().enumerate();
        presses.try_for_each(|(index, press)| write!(out, "{}{press}", if index == 0 { "" } else { "," }))
    }
}
