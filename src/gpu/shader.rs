//! WGSL sources.

/// Made by build.rs.
pub struct Shader {
    /// Its path under shaders/.
    pub name: &'static str,
    /// Its own text, and that of its imports.
    pub parts: &'static [&'static str],
    /// Marked `#on_demand`: a scene can start without it. It is compiled when first used, and no frame waits for it.
    pub is_on_demand: bool,
}
