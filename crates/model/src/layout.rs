//! Structs that a shader or a file sees byte for byte.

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
            pub const LAYOUT: $crate::layout::Layout = $crate::layout::Layout {
                name: stringify!($name),
                size: size_of::<$name>(),
                fields: &[$((stringify!($field), std::mem::offset_of!($name, $field), size_of::<$type>()),)*],
            };
        }
    };
}
