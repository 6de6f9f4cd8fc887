# A peer: Rscript with_psych.R IN. Prints the seconds of the analysis alone, and the components that it keeps.
library(psych)
values <- as.matrix(data.table::fread(commandArgs(TRUE)[1]))
options(mc.cores = if (.Platform$OS.type == "windows") 1 else parallel::detectCores())
seconds <- system.time(found <- fa.parallel(values, fa = "pc", n.iter = 100, plot = FALSE))[["elapsed"]]
cat("\n", seconds, found$ncomp, "\n")
