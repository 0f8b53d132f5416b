//! Loops that use every core natively, and one in a page. Callers cut the work into pieces of a fixed
//! size and results keep their order, so nothing depends on the number of threads.

#[cfg(not(target_arch = "wasm32"))]
use rayon::prelude::*;

/// Does `work` on each of `pieces`.
pub fn map<P: Send, R: Send>(pieces: impl Iterator<Item = P>, work: impl Fn(P) -> R + Send + Sync) -> Vec<R> {
    #[cfg(not(target_arch = "wasm32"))]
    let pieces = pieces.collect::<Vec<_>>().into_par_iter();
    pieces.map(work).collect()
}

/// Does both, side by side if a core is free.
pub fn join(one: impl FnOnce() + Send, other: impl FnOnce() + Send) {
    #[cfg(not(target_arch = "wasm32"))]
    rayon::join(one, other);
    #[cfg(target_arch = "wasm32")]
    let _ = (one(), other());
}
