# A peer: Rscript with_prcomp.R IN OUT K. An OUT of .png gets a plot of the scores.
library(data.table)
arguments <- commandArgs(TRUE)
setDTthreads(0)
table <- fread(arguments[1], data.table = FALSE)
values <- as.matrix(table[vapply(table, is.numeric, TRUE)])
if (anyNA(values)) {
  gaps <- which(is.na(values), arr.ind = TRUE)
  values[gaps] <- colMeans(values, na.rm = TRUE)[gaps[, 2]]
}
fit <- prcomp(values, scale. = TRUE, rank. = as.integer(arguments[3]))
if (endsWith(arguments[2], ".png")) {
  png(arguments[2])
  plot(fit$x, pch = ".")
} else {
  fwrite(cbind(as.data.frame(fit$x), table[intersect(c("Sample", "Group"), names(table))]), arguments[2])
}
