freefall_solvers::export!(freefall_cpu::galaxy::Galaxy);
