//! Each binary here exports one solver to public/js/solver.js. Unlike the page, they are built with SIMD.

/// Smaller than the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[macro_export]
macro_rules! export {
    ($solver:ty) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub struct Solver($solver);

        #[wasm_bindgen::prelude::wasm_bindgen]
        impl Solver {
            #[wasm_bindgen(constructor)]
            pub fn new(state: &[u8]) -> Self {
                Self(freefall_cpu::wire::decode(state))
            }

            pub fn serve(&mut self, orders: &[u8]) -> Vec<u8> {
                freefall_cpu::wire::serve(&mut self.0, orders)
            }
        }

        fn main() {}
    };
}
