//! Typed keys, so that a misspelt or mistyped setting does not compile.

use std::marker::PhantomData;

use super::{Param, Value};

/// Reads and writes one parameter as a `T`. Made by [`params!`](crate::params).
pub struct Key<T> {
    /// As in a link.
    pub name: &'static str,
    value: PhantomData<fn() -> T>,
}

impl<T> Key<T> {
    pub const fn of(param: &Param) -> Self {
        Self { name: param.key, value: PhantomData }
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

/// Declares a list of parameters, and a [`Key`] for each.
#[macro_export]
macro_rules! params {
    ($($name:ident: $type:ty = $param:expr;)*) => {
        $(pub const $name: $crate::settings::Key<$type> = $crate::settings::Key::of(&$param);)*
        pub static ALL: &[$crate::settings::Param] = &[$($param),*];

        #[test]
        fn each_key_reads_its_default() {
            $(
                let default = $param.parse($param.default).unwrap();
                assert_eq!($crate::settings::Typed::write(<$type as $crate::settings::Typed>::read(&default)), default);
            )*
        }
    };
}

/// Declares the choices of a parameter as an enum. Each has its key in a link, and its label.
#[macro_export]
macro_rules! choices {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = ($key:literal, $label:literal),)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub const CHOICES: &[(&str, &str)] = &[$(($key, $label)),*];

            pub fn key(self) -> &'static str {
                Self::CHOICES[self as usize].0
            }
        }

        impl $crate::settings::Typed for $name {
            fn read(value: &$crate::settings::Value) -> Self {
                Self::ALL[value.position_in(Self::CHOICES)]
            }

            fn write(self) -> $crate::settings::Value {
                $crate::settings::Value::Text(self.key().into())
            }
        }
    };
}

/// What a parameter's value can be read as. A test checks each declaration.
pub trait Typed {
    fn read(value: &Value) -> Self;
    fn write(self) -> Value;
}

impl Value {
    pub fn position_in(&self, choices: &[(&str, &str)]) -> usize {
        let is_own = |(key, _): &(&str, &str)| matches!(self, Value::Text(text) if text == key);
        choices.iter().position(is_own).expect("settings hold valid choices")
    }
}

impl Typed for f64 {
    fn read(value: &Value) -> Self {
        let Value::Number(number) = value else { unreachable!("the parameter is declared as a number") };
        *number
    }

    fn write(self) -> Value {
        Value::Number(self)
    }
}

impl Typed for u32 {
    fn read(value: &Value) -> Self {
        f64::read(value) as u32
    }

    fn write(self) -> Value {
        Value::Number(self.into())
    }
}

impl Typed for bool {
    fn read(value: &Value) -> Self {
        f64::read(value) != 0.0
    }

    fn write(self) -> Value {
        Value::Number(self.into())
    }
}

impl Typed for String {
    fn read(value: &Value) -> Self {
        value.to_string()
    }

    fn write(self) -> Value {
        Value::Text(self)
    }
}
