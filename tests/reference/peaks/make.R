# Makes data.csv, an invented peak table, and expected.json: each step's first rows and the columns that it keeps.
# It needs jsonlite, limma and vegan.

HERE <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
set.seed(1)
type <- rep(c("Blank", rep(c("QC", "Sample", "Sample"), 7), "QC"), 2)
n <- length(type)
p <- 14
is_sample <- type == "Sample"
about <- data.frame(Type = type, Group = ifelse(is_sample, sample(c("a", "b"), n, TRUE), type),
                    Batch = rep(c("B1", "B2"), each = n / 2), Order = 1:n, Weight = round(runif(n, 5, 15), 1))
drift <- sin(outer(about$Order, runif(p, 0, 0.3))) * rep(runif(p, 0, 0.4), each = n)
x <- round(exp(10 + drift + matrix(rnorm(n * p, sd = ifelse(is_sample, 0.3, 0.05)), n)))
colnames(x) <- paste0("peak", 1:p)
x[type == "Blank", ] <- round(x[type == "Blank", ] * rep(seq(0, 0.6, length.out = p), each = 2))
x[about$Group == "a", 1] <- 0
x[is_sample & runif(n) < 0.7, 2] <- 0
x[c(2, 11), 3] <- 0
write.csv(cbind(about, x), file.path(HERE, "data.csv"), row.names = FALSE, quote = FALSE)

qcs <- x[type == "QC", ]
qcs[qcs == 0] <- NA
in_groups <- apply(x > 0, 2, function(found) max(tapply(found, about$Group, mean)))

# The curve of one variable in one batch, at each QC: from all the QCs, and from the others.
curve <- function(order, y) {
  known <- !is.na(y)
  at <- function(width, i, without) {
    used <- known & !(without & seq_along(y) == i)
    if (is.na(width)) return(mean(y[used]))
    offset <- (order - order[i]) / diff(range(order))
    coef(lm(y ~ offset, weights = exp(-0.5 * (offset / width)^2) + 1e-12, subset = used))[[1]]
  }
  widths <- c(NA, Inf, Filter(function(width) width >= median(diff(order)) / diff(range(order)), 2^-(1:5)))
  fits <- function(width, without) sapply(seq_along(y), function(i) at(width, i, without))
  best <- widths[which.min(sapply(widths, function(width) sum((y - fits(width, TRUE))^2, na.rm = TRUE)))]
  whole <- fits(best, FALSE)
  whole <- pmin(pmax(whole, min(whole[known])), max(whole[known]))
  list(whole = whole, left_out = ifelse(known, fits(best, TRUE), whole))
}

corrected <- function(values) {
  y <- ifelse(values > 0, log(values), NA)
  course <- unsplit(lapply(split(seq_len(n), about$Batch), function(rows) {
    is_qc <- type[rows] == "QC"
    found <- curve(rows[is_qc], y[rows[is_qc]])
    replace(approx(rows[is_qc], found$whole, rows, rule = 2)$y, is_qc, found$left_out)
  }), about$Batch)
  values / exp(course - mean(y[type == "QC"], na.rm = TRUE))
}

baseline <- function(y, lambda = 1e3, asymmetry = 0.01) {
  penalty <- lambda * crossprod(diff(diag(length(y)), differences = 2))
  weights <- rep(1, length(y))
  for (round in 1:30) {
    z <- solve(diag(weights) + penalty, weights * y)
    weights <- ifelse(y > z, asymmetry, 1 - asymmetry)
  }
  z
}

adjusted <- function(...) t(limma::removeBatchEffect(t(x), ...))
weight <- about$Weight - mean(about$Weight)
steps <- list(
  "zeros" = apply(x, 2, function(v) replace(v, v == 0, min(v[v > 0]) / 2)),
  "detected:percent=60" = x[, colMeans(x > 0) >= 0.6],
  "detected:percent=60,within=Group" = x[, in_groups >= 0.6],
  "qc_rsd:percent=20" = x[, apply(qcs, 2, sd, na.rm = TRUE) / colMeans(qcs, na.rm = TRUE) <= 0.2],
  "blank_ratio" = x[, colMeans(x[is_sample, ]) >= 3 * colMeans(x[type == "Blank", ])],
  "drift" = apply(x, 2, corrected),
  "reference:column=Weight" = x / about$Weight,
  "adjust" = adjusted(batch = about$Batch),
  "adjust:by=Weight" = adjusted(covariates = weight),
  "adjust:by=Batch,and=Weight,keep=Group" = adjusted(batch = about$Batch, covariates = weight,
                                                     design = model.matrix(~Group, about)),
  "hellinger" = as.matrix(vegan::decostand(x, "hellinger")),
  "baseline:stiffness=3,axis=no" = x - t(apply(x, 1, baseline))
)
ROWS <- c(2:5, 23, 27, 28)
blocks <- lapply(steps, function(treated) list(columns = colnames(treated), values = unname(treated[ROWS, ])))
writeLines(jsonlite::toJSON(list(rows = ROWS - 1, steps = blocks), digits = I(12)), file.path(HERE, "expected.json"))
