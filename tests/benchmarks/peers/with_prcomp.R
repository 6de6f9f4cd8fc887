# A peer: Rscript with_prcomp.R IN OUT K
library(data.table)
arguments <- commandArgs(TRUE)
setDTthreads(0)
fit <- prcomp(as.matrix(fread(arguments[1])), scale. = TRUE, rank. = as.integer(arguments[3]))
fwrite(as.data.table(fit$x), arguments[2])
