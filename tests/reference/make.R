# Makes the cases that are named on the command line. README.md says how to run it.
# Positions in the JSON count from 0, and matrices are lists of rows.

HERE <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
COMPONENTS <- 5  # that a matrix holds
ROWS <- 50       # that a value for each row is given for
LEVELS <- list("95" = 0.95, "99" = 0.99)

# ---- Files -------------------------------------------------------------------------------------------------

read_sample <- function(name) {
  read.csv(file.path(HERE, "../../resources/samples", name), check.names = FALSE, na.strings = "")
}

write_case <- function(name, table, input, ...) {
  folder <- file.path(HERE, name)
  dir.create(folder, showWarnings = FALSE)
  write.csv(table, file.path(folder, "data.csv"), row.names = FALSE, quote = FALSE, na = "")
  blocks <- list(case = name, input = c(list(n_rows = nrow(table)), input), ...)
  json <- sapply(blocks, jsonlite::toJSON, auto_unbox = TRUE, digits = I(12))
  writeLines(c("{", paste0('"', names(blocks), '": ', json, collapse = ",\n"), "}"),
             file.path(folder, "expected.json"))
}

values <- function(x) I(as.vector(x))  # a JSON list, even of one
grid <- function(x) matrix(as.numeric(as.matrix(x)), NROW(x))
positions <- function(x) values(x - 1L)
by_column <- function(x, factors) sweep(as.matrix(x)[, seq_along(factors), drop = FALSE], 2, factors, "*")

# ---- The model: stats::prcomp ------------------------------------------------------------------------------

sign_rule <- function(vectors) apply(vectors, 2, function(v) sign(v[which.max(abs(v))]))

pca <- function(x, scaling) {
  x <- as.matrix(x)
  sds <- apply(x, 2, sd)
  divisors <- list(center = sds^0, standardize = sds, pareto = sqrt(sds), range = diff(apply(x, 2, range))[1, ])
  fit <- prcomp(x, scale. = divisors[[scaling]])
  flips <- sign_rule(fit$rotation)
  fit$rotation <- by_column(fit$rotation, flips)
  fit$x <- by_column(fit$x, flips)
  fit$data <- x
  fit$eigenvalues <- head(fit$sdev^2, nrow(x) - 1)
  fit
}

spectrum <- function(fit) {
  list(rank = sum(sqrt(fit$eigenvalues) > 1e-10 * fit$sdev[1]), eigenvalues = values(fit$eigenvalues))
}

model <- function(fit) {
  c(spectrum(fit),
    list(n = nrow(fit$x), center = values(fit$center), scale = values(fit$scale),
         explained_ratio = values(prop.table(fit$eigenvalues)),
         eigenvectors = grid(fit$rotation[, 1:COMPONENTS]), scores = grid(head(fit$x[, 1:COMPONENTS], ROWS))))
}

retention <- function(fit) {
  stick <- vegan::bstick(length(fit$eigenvalues), tot.var = sum(fit$eigenvalues))
  list(cumulative_80 = match(TRUE, cumsum(prop.table(fit$eigenvalues)) >= 0.8),
       kaiser = sum(fit$eigenvalues > sum(fit$eigenvalues) / ncol(fit$data)),
       broken_stick = match(FALSE, fit$eigenvalues > stick) - 1, broken_stick_values = values(stick))
}

# ---- T², Q and their limits: the textbook formulas ---------------------------------------------------------

distances <- function(fit, x, k) {
  z <- scale(x, fit$center, fit$scale)
  scores <- predict(fit, x)[, 1:k]
  residuals <- z - tcrossprod(scores, fit$rotation[, 1:k])
  list(z = z, scores = scores, residuals = residuals, q = rowSums(residuals^2),
       t2 = mahalanobis(scores, FALSE, cov(fit$x[, 1:k])))
}

limits <- function(fit, k) {
  n <- nrow(fit$x)
  theta <- colSums(outer(fit$eigenvalues[-(1:k)], 1:3, "^"))
  h0 <- 1 - 2 * theta[1] * theta[3] / (3 * theta[2]^2)
  jackson_mudholkar <- function(level) {
    theta[1] * (1 + qnorm(level) * h0 * sqrt(2 * theta[2]) / theta[1] + theta[2] * h0 * (h0 - 1) / theta[1]^2)^(1 / h0)
  }
  list(t2_training = lapply(LEVELS, function(level) (n - 1)^2 / n * qbeta(level, k / 2, (n - k - 1) / 2)),
       t2_new = lapply(LEVELS, function(level) k * (n^2 - 1) / (n * (n - k)) * qf(level, k, n - k)),
       q = lapply(LEVELS, jackson_mudholkar), h0 = h0)
}

diagnostics <- function(fit, k) {
  found <- distances(fit, fit$data, k)
  bounds <- limits(fit, k)
  row <- unname(which.max(found$q))
  through <- function(power) fit$rotation[, 1:k] %*% (found$scores[row, ] / fit$eigenvalues[1:k]^power)
  errors <- by_column(found$residuals, fit$scale)
  list(k = k, t2 = values(head(found$t2, ROWS)), q = values(head(found$q, ROWS)), limits = bounds,
       rows_over_t2_training = lapply(bounds$t2_training, function(limit) positions(which(found$t2 > limit))),
       contributions = list(row = row - 1, residual = values(found$residuals[row, ]),
                            q = values(found$residuals[row, ]^2), t2 = values(through(0.5)^2),
                            t2_signed = values(found$z[row, ] * through(1))),
       reconstruction = grid((fit$data - errors)[1:3, ]), reconstruction_rmse = sqrt(mean(errors^2)))
}

models <- function(x, k, scalings = c("center", "standardize", "pareto", "range")) {
  sapply(scalings, simplify = FALSE, function(scaling) {
    fit <- pca(x, scaling)
    more <- if (scaling == scalings[1]) list(retention = retention(fit), diagnostics = diagnostics(fit, k))
    c(model(fit), more)
  })
}

new_rows <- function(x) seq(5, nrow(x), by = 5)

projected <- function(fit, new, k) {
  found <- distances(fit, new, k)
  list(k = k, scores = grid(found$scores), t2 = values(found$t2), q = values(found$q), limits = limits(fit, k))
}

projection <- function(x, scaling, k) {
  new <- new_rows(x)
  c(list(scaling = scaling, new_rows = positions(new)), projected(pca(x[-new, ], scaling), x[new, ], k))
}

# ---- Supplementary rows, columns and categories: FactoMineR ------------------------------------------------

supplementary <- function(table, active, rows, numeric, categorical) {
  fit <- pca(table[-rows, active], "standardize")
  used <- cbind(table[c(active, numeric)], lapply(table[categorical], factor))
  found <- FactoMineR::PCA(used, ncp = COMPONENTS, ind.sup = rows, quanti.sup = match(numeric, names(used)),
                           quali.sup = ncol(used), graph = FALSE)
  flips <- sign(diag(cor(found$ind$coord, fit$x[, 1:COMPONENTS])))
  to_ours <- flips * sqrt(1 - 1 / nrow(fit$x))  # FactoMineR divides by n
  groups <- found$quali.sup
  list(rows = list(scores = grid(by_column(found$ind.sup$coord, to_ours)), cos2 = grid(found$ind.sup$cos2)),
       numeric = list(correlation = grid(by_column(found$quanti.sup$cor, flips))),
       categories = list(levels = levels(used[[categorical]]), scores = grid(by_column(groups$coord, to_ours)),
                         cos2 = grid(groups$cos2), v_test = grid(by_column(groups$v.test, flips)),
                         eta2 = values(groups$eta2)))
}

# ---- Adequacy and rotation: psych, GPArotation and stats::promax -------------------------------------------

adequacy <- function(x) {
  kmo <- psych::KMO(cor(x))
  bartlett <- psych::cortest.bartlett(cor(x), nrow(x))
  list(kmo = kmo$MSA, kmo_per_variable = values(kmo$MSAi),
       bartlett = list(chi2 = bartlett$chisq, p_value = bartlett$p.value))
}

rotation <- function(x, k) {
  fit <- pca(x, "standardize")
  loadings <- by_column(fit$rotation, fit$sdev[1:k])
  lengths <- sqrt(rowSums(loadings^2))
  varimax <- unclass(GPArotation::Varimax(loadings, normalize = TRUE, eps = 1e-7, maxit = 1e5)$loadings)
  varimax <- varimax[, order(-colSums(varimax^2))]
  varimax <- by_column(varimax, sign_rule(varimax))
  pattern <- unclass(promax(varimax / lengths, m = 4)$loadings) * lengths  # with Kaiser's normalisation
  phi <- solve(crossprod(qr.solve(loadings, pattern)))
  unit_scores <- function(...) grid(head(psych::factor.scores(x, ..., method = "Thurstone")$scores, ROWS))
  list(k = k, communalities = values(lengths^2),
       varimax = list(loadings = grid(varimax), ss_loadings = values(colSums(varimax^2)),
                      unit_scores = unit_scores(varimax)),
       promax_normalized = list(pattern = grid(pattern), structure = grid(pattern %*% phi), phi = grid(phi),
                                unit_scores = unit_scores(pattern, Phi = phi)))
}

# ---- Gaps: missMDA -----------------------------------------------------------------------------------------

regularised <- function(x, k) {
  missMDA::imputePCA(x, ncp = k, scale = TRUE, method = "Regularized", threshold = 1e-16, maxiter = 1e5)$completeObs
}

cells_of <- function(mask) which(t(mask), arr.ind = TRUE)[, 2:1]  # row by row

missing_values <- function(x, k) {
  x <- as.matrix(x)
  cells <- cells_of(is.na(x))
  spectra <- function(whole) list(standardize = spectrum(pca(whole, "standardize")))
  filled <- function(whole) list(imputed = values(whole[cells]), pca = spectra(whole))
  list(cells = grid(cells - 1),
       listwise = list(kept_rows = positions(which(complete.cases(x))), pca = spectra(na.omit(x))),
       mean = filled(ifelse(is.na(x), colMeans(x, na.rm = TRUE)[col(x)], x)),
       regularized = c(list(ncp = k), filled(regularised(x, k))),
       regularized_logarithms = filled(regularised(log10(x), k)))
}

# Each policy gives `<1` a share of its limit, and the gaps are then estimated.
non_detects <- function(table, k) {
  text <- as.matrix(table)
  is_low <- startsWith(text, "<") %in% TRUE
  numbers <- matrix(as.numeric(sub("<", "", text)), nrow(text))
  lapply(list(half = 0.5, limit = 1, zero = 0), function(share) {
    fit <- pca(regularised(numbers * ifelse(is_low, share, 1), k), "standardize")
    c(spectrum(fit), list(ncp = k, scores = grid(head(fit$x[, 1:2], ROWS))))
  })
}

# ---- Pre-treatments: base R, edgeR, pls, signal and vegan --------------------------------------------------

by_row <- function(x, treat, ...) t(apply(x, 1, treat, ...))

quotient_normalised <- function(x) {
  shares <- prop.table(x, 1)
  shares / apply(sweep(shares, 2, apply(shares, 2, median), "/"), 1, median)
}

detrended <- function(x, order) by_row(x, function(y) resid(lm(y ~ poly(as.numeric(colnames(x)), order))))
savgol <- function(x, window, order, derivative) by_row(x, signal::sgolayfilt, p = order, n = window, m = derivative)

# The names are the steps as `--treat` takes them, with a space between two.
for_amounts <- function(x) list(
  "log:base=10,offset=0" = log10(x),
  "log:base=e,offset=1" = log1p(x),
  "log:base=2,offset=0.5" = log2(x + 0.5),
  "sqrt" = sqrt(x),
  "ranks" = apply(x, 2, rank),
  "normalise:by=sum" = vegan::decostand(x, "total"),
  "normalise:by=median" = x / apply(x, 1, median),
  "normalise:by=pqn" = quotient_normalised(x),
  "clr" = vegan::decostand(x, "clr"),
  "normalise:by=sum sqrt" = vegan::decostand(x, "hellinger"))

for_spectra <- function(x, band = as.numeric(colnames(x)) >= 1400 & as.numeric(colnames(x)) <= 1900) list(
  "snv" = t(scale(t(x))),
  "msc" = pls::msc(x),
  "detrend:order=1" = detrended(x, 1),
  "detrend:order=2" = detrended(x, 2),
  "savgol:window=7,order=2,derivative=0" = savgol(x, 7, 2, 0),
  "savgol:window=11,order=2,derivative=1" = savgol(x, 11, 2, 1),
  "savgol:window=9,order=3,derivative=2" = savgol(x, 9, 3, 2),
  "range:from=1400,to=1900" = x[, band],
  "range:from=1400,to=1900,remove=yes" = x[, !band],
  "range:from=1400,to=1900,remove=yes detrend:order=2" = detrended(x[, !band], 2),
  "snv detrend:order=2" = detrended(t(scale(t(x))), 2))

most_variable <- function(x, n) x[, sort(order(-apply(x, 2, var))[1:n])]

for_counts <- function(x, log_cpm = t(edgeR::cpm(t(x), log = TRUE, prior.count = 2))) list(
  "log_cpm" = log_cpm,
  "top:n=25" = most_variable(x, 25),
  "log_cpm top:n=25" = most_variable(log_cpm, 25))

treatments <- function(treated) {
  lapply(treated, function(x) c(list(first_rows = grid(x[1:2, ])), spectrum(pca(grid(x), "center"))))
}

# New spectra are corrected towards the mean of the fitted ones.
msc_projection <- function(x, k) {
  new <- new_rows(x)
  corrected <- pls::msc(x[-new, ])
  found <- projected(pca(grid(corrected), "center"), grid(predict(corrected, x[new, ])), k)
  c(list(scaling = "center", treat = values("msc"), new_rows = positions(new)), found)
}

# ---- The cases ---------------------------------------------------------------------------------------------

survey <- function() {
  table <- head(read_sample("course_survey.csv"), 150)
  x <- as.matrix(table[-1])
  write_case("survey", table, list(active_columns = colnames(x)),
             pca = models(x, 3, "standardize"), projection = projection(x, "standardize", 3),
             adequacy = adequacy(x), rotation = rotation(x, 3))
}

# Every second flour and every third wavelength: still wider than it is long.
flours <- function() {
  table <- read_sample("flour_spectra.csv")
  table <- table[seq(1, nrow(table), by = 2), c(1:3, seq(4, ncol(table), by = 3))]
  x <- as.matrix(table[-(1:3)])
  write_case("flours", table, list(active_columns = colnames(x)),
             pca = models(x, 3), projection = projection(x, "center", 3),
             treated_projection = msc_projection(x, 3), treatments = treatments(for_spectra(x)))
}

# Lead is the column with non-detects.
streams_gaps <- function() {
  table <- read_sample("stream_water.csv")
  measured <- table[-(1:2)]
  uncensored <- measured[names(measured) != "Lead"]
  write_case("streams-gaps", table, list(active_columns = names(uncensored)),
             missing = missing_values(uncensored, 2), non_detects = non_detects(measured, 2))
}

streams <- function(rows = c(3, 20, 21, 40), numeric = c("pH", "Conductivity")) {
  table <- read_sample("stream_water.csv")
  table <- na.omit(table[names(table) != "Lead"])
  active <- setdiff(names(table)[-(1:2)], numeric)
  x <- as.matrix(table[-rows, active])
  write_case("streams", table,
             list(active_columns = active, supplementary_rows = positions(rows),
                  supplementary_numeric = numeric, supplementary_categorical = "Land use"),
             pca = models(x, 2, c("standardize", "pareto")), adequacy = adequacy(x), rotation = rotation(x, 3),
             supplementary = supplementary(table, active, rows, numeric, "Land use"),
             treatments = treatments(for_amounts(x)))
}

# Invented sequencing counts, with zeros, in libraries of unequal size.
counts <- function(samples = 10, genes = 60) {
  set.seed(1)
  means <- outer(runif(samples, 0.3, 3), exp(rnorm(genes, 3, 2)))
  x <- matrix(rnbinom(samples * genes, mu = means, size = 4), samples, dimnames = list(NULL, paste0("gene", 1:genes)))
  write_case("counts", as.data.frame(x), list(active_columns = colnames(x)), treatments = treatments(for_counts(x)))
}

# The survey with some answers taken out. Rankings are of its complete rows, and scales of all of them.
scales <- function(k = 3) {
  table <- head(read_sample("course_survey.csv"), 120)
  x <- as.matrix(table[-1])
  set.seed(1)
  x[sample(length(x), 40)] <- NA
  whole <- na.omit(x)
  plain <- psych::principal(whole, k, rotate = "none")
  turned <- GPArotation::Varimax(plain$loadings[], normalize = TRUE, eps = 1e-7, maxit = 1e5)$loadings[]
  turned <- by_column(turned, sign(colSums(turned)))[, order(-colSums(turned^2))]
  oblique <- GPArotation::oblimin(plain$loadings[], normalize = TRUE, eps = 1e-7, maxit = 1e5)
  pattern <- by_column(oblique$loadings[], sign(colSums(oblique$loadings[])))
  phi <- oblique$Phi * tcrossprod(sign(colSums(oblique$loadings[])))
  by_size <- order(-colSums(pattern * pattern %*% phi))
  structure <- (pattern %*% phi)[, by_size]
  composite <- function(scores, variances) values(scores %*% variances / sum(variances))
  one_scale <- function(component) {
    items <- which(max.col(abs(turned)) == component)
    found <- psych::alpha(data.frame(x[, items]), keys = sign(turned[items, component]), warnings = FALSE)
    list(columns = positions(items), alpha = found$total$raw_alpha, standardized_alpha = found$total$std.alpha,
         item_rest_correlation = found$item.stats$r.drop, alpha_if_dropped = found$alpha.drop$raw_alpha,
         scores = values(found$scores))
  }
  write_case("scales", data.frame(table[1], x, check.names = FALSE), list(active_columns = colnames(x)),
             spss = list(correlations = grid(cor(whole)), eigenvalues = plain$values, kmo = psych::KMO(whole)$MSA,
                         communalities = values(plain$communality), component_matrix = grid(plain$loadings[]),
                         score_coefficients = grid(plain$weights), rotated_matrix = grid(turned)),
             oblimin = list(pattern = grid(pattern[, by_size]), structure = grid(structure),
                            phi = grid(phi[by_size, by_size]), score_coefficients = grid(solve(cor(whole), structure))),
             composite = list(raw_scores = composite(by_column(plain$scores, sqrt(plain$values[1:k])), plain$values[1:k]),
                              unit_scores = composite(plain$scores, plain$values[1:k]),
                              varimax_scores = composite(psych::factor.scores(whole, turned)$scores, colSums(turned^2))),
             reliability = lapply(1:k, one_scale))
}

CASES <- list(scales = scales, survey = survey, flours = flours, streams = streams, "streams-gaps" = streams_gaps, counts = counts)
for (name in commandArgs(trailingOnly = TRUE)) CASES[[name]]()
