freefall_solvers::export!(freefall_cpu::liquid::Liquid);
