//! What a picture of the fluid shows, whatever draws it.

mod liquid;
mod sparks;

pub use liquid::{LiquidLook, Marker, MarkerKind, PackedMarkers, Sight, field_size};
pub use sparks::{SparkLook, SparkSight};
