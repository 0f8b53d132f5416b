freefall_solvers::export!(freefall_cpu::sparks::Sparks);
