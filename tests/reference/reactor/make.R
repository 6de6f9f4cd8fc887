# Writes expected.json for the bundled reactor log. Run it in this folder: Rscript make.R

x <- as.matrix(read.csv("../../../resources/samples/reactor_log.csv")[, -(1:2)])
n <- 150
k <- 2
model <- prcomp(x[1:n, ], scale. = TRUE)
scores <- predict(model, x)
level <- sqrt(0.99)  # for each of T² and Q

# Leave out each row in turn, and predict each of its cells from the others by least squares.
small <- x[1:10, 1:5]
press <- rowSums(sapply(1:10, function(row) {
  fold <- prcomp(small[-row, ], scale. = TRUE)
  z <- (small[row, ] - fold$center) / fold$scale
  c(sum(z^2), sapply(1:3, function(a) sum(sapply(1:5, function(cell) {
    v <- fold$rotation[, 1:a, drop = FALSE]
    z[cell] - sum(v[cell, ] * lm.fit(v[-cell, , drop = FALSE], z[-cell])$coefficients)
  })^2)))
}))

jsonlite::write_json(list(
  t2 = rowSums(sweep(scores[, 1:k], 2, model$sdev[1:k], "/")^2),
  q = rowSums(scores[, -(1:k)]^2),
  t2_limit_training = (n - 1)^2 / n * qbeta(level, k / 2, (n - k - 1) / 2),
  t2_limit_new = k * (n^2 - 1) / (n * (n - k)) * qf(level, k, n - k),
  small_r2 = cumsum(prcomp(small, scale. = TRUE)$sdev[1:3]^2) / 5,
  small_q2 = 1 - press[-1] / press[1]
), "expected.json", auto_unbox = TRUE, digits = I(11))
