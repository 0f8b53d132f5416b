//! WGSL sources, and the structs that they share with Rust.

/// Made by [`shader!`](crate::shader).
pub struct Shader {
    pub name: &'static str,
    pub parts: &'static [&'static str],
    pub is_on_demand: bool,
}

/// `shader!("galaxy/walk", "galaxy/node")` is shaders/galaxy/walk.wgsl, joined with the files it uses.
#[macro_export]
macro_rules! shader {
    ($name:literal $(, $used:literal)* $(,)?) => {
        $crate::gpu::Shader {
            name: $name,
            parts: &[
                $(include_str!(concat!(env!("FREEFALL_SHADERS"), "/", $used, ".wgsl")),)*
                include_str!(concat!(env!("FREEFALL_SHADERS"), "/", $name, ".wgsl")),
            ],
            is_on_demand: false,
        }
    };
}

impl Shader {
    pub fn source(&self) -> String {
        self.parts.concat()
    }

    /// For what a scene can start without. It is compiled when it is first used, and no frame waits for it.
    pub const fn on_demand(self) -> Self {
        Self { is_on_demand: true, ..self }
    }
}

/// How Rust lays out a struct, for the test that compares it with the WGSL struct of the same name.
pub struct Layout {
    pub name: &'static str,
    pub size: usize,
    /// Name, offset and size. Fields that start with `_` are padding.
    pub fields: &'static [(&'static str, usize, usize)],
}

/// Declares a struct that has a twin in WGSL, and gives it a `LAYOUT`.
#[macro_export]
macro_rules! shared_struct {
    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$doc:meta])* $field_vis:vis $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        $vis struct $name { $($(#[$doc])* $field_vis $field: $type,)* }

        impl $name {
            pub const LAYOUT: $crate::gpu::Layout = $crate::gpu::Layout {
                name: stringify!($name),
                size: size_of::<$name>(),
                fields: &[$((stringify!($field), std::mem::offset_of!($name, $field), size_of::<$type>()),)*],
            };
        }
    };
}
