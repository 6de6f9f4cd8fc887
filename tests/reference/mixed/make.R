# Writes this folder's case: FAMD, MCA and weighted PCA by FactoMineR, on two bundled samples side by side.
# Run it from this folder. Signs are FactoMineR's own.
library(FactoMineR)

samples <- "../../../resources/samples/"
streams <- read.csv(paste0(samples, "stream_water.csv"), check.names = FALSE, na.strings = "")
streams <- na.omit(streams[c("Land use", "pH", "Conductivity", "Calcium", "Nitrate")])
survey <- read.csv(paste0(samples, "course_survey.csv"), check.names = FALSE)[seq_len(nrow(streams)), ]
fruit <- function(x) c("apple", "apple", "pear", "plum", "plum")[x]
table <- data.frame(streams, Lectures = fruit(survey[[2]]), Examples = fruit(survey[[3]]),
                    Feedback = fruit(survey[[4]]), Flow = survey[[6]]^2 + survey[[7]] / 2, check.names = FALSE)
write.csv(table, "data.csv", row.names = FALSE, quote = FALSE)

numbers <- 2:5
texts <- c(1, 6:8)
for (at in texts) table[[at]] <- factor(paste(names(table)[at], table[[at]]))
grid <- function(x) unname(as.matrix(x)[, 1:3, drop = FALSE])
rows <- function(fit) list(eigenvalues = unname(fit$eig[1:3, 1]), scores = grid(fit$ind$coord),
                           row_contributions = grid(fit$ind$contrib), row_cos2 = grid(fit$ind$cos2))
famd <- function(weights) {
  fit <- FAMD(table[c(numbers, texts)], graph = FALSE, row.w = weights)
  c(rows(fit), list(level_scores = grid(fit$quali.var$coord), links = grid(fit$var$coord)))
}
mca <- function(weights) {
  fit <- MCA(table[texts], graph = FALSE, row.w = weights)
  c(rows(fit), list(coordinates = grid(fit$var$coord), level_cos2 = grid(fit$var$cos2),
                    level_contributions = grid(fit$var$contrib), links = grid(fit$var$eta2)))
}
pca <- function(scaled) {
  fit <- PCA(table[1:5], scale.unit = scaled, row.w = table$Flow, quanti.sup = 5, quali.sup = 1, graph = FALSE)
  c(rows(fit), list(correlations = grid(fit$var$cor), supplementary = grid(fit$quanti.sup$cor),
                    group_scores = grid(fit$quali.sup$coord), group_cos2 = grid(fit$quali.sup$cos2),
                    eta2 = grid(fit$quali.sup$eta2)))
}
jsonlite::write_json(
  list(famd = famd(NULL), weighted_famd = famd(table$Flow), mca = mca(NULL), weighted_mca = mca(table$Flow),
       standardize = pca(TRUE), center = pca(FALSE),
       correlation = unname(cov.wt(table[2:4], table$Flow, cor = TRUE)$cor)),
  "expected.json", digits = I(11), auto_unbox = TRUE)
