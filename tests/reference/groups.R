# Writes groups.json from the cases `wine` and `streams`, with vegan and cluster: Rscript groups.R

HERE <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
case <- function(name) read.csv(file.path(HERE, name, "data.csv"), check.names = FALSE)
set.seed(1)

wine <- case("wine")
z <- scale(wine[1:13])
cultivar <- wine$cultivar
test <- function(found) list(f = found$F[1], r2 = found$R2[1], p = found[["Pr(>F)"]][1])
pair <- function(levels) {
  own <- cultivar %in% levels
  test(vegan::adonis2(dist(z[own, ]) ~ cultivar[own]))
}

# Every fourth row is in one batch, and so is the last third of the table: it is unbalanced.
batch <- factor(seq_len(178) %% 4 == 0 | seq_len(178) > 120)
kept <- limma::removeBatchEffect(t(wine[1:13]), batch, design = model.matrix(~cultivar))
partial <- vegan::adonis2(dist(scale(t(kept))) ~ batch + cultivar, by = "terms")
two <- cultivar != "class_0"

scores <- prcomp(z)$x[, 1:3]
tree <- hclust(dist(scores), "ward.D2")
cuts <- lapply(setNames(2:6, 2:6), function(count) {
  labels <- cutree(tree, count)
  list(labels = labels - 1, silhouette = mean(cluster::silhouette(labels, dist(scores))[, 3]))
})

streams <- case("streams")
measured <- c("pH", "Zinc")
components <- prcomp(streams[setdiff(names(streams)[-(1:2)], measured)], scale. = TRUE)$x
fitted <- vegan::envfit(components[, 2:3], streams[measured], permutations = 9999)$vectors
welch <- sapply(wine[1:13], function(x) t.test(x[cultivar == "class_2"], x[cultivar == "class_1"])$p.value)
explained <- function(x) sapply(1:3, function(at) {
  model <- lm(components[, at] ~ x)
  c(summary(model)$r.squared, summary(model)$adj.r.squared, anova(model)[1, 5])
})

writeLines(jsonlite::toJSON(auto_unbox = TRUE, digits = I(12), list(
  permanova = test(vegan::adonis2(dist(z) ~ cultivar)),
  pairs = lapply(combn(sort(unique(cultivar)), 2, simplify = FALSE), pair),
  dispersion_f = anova(vegan::betadisper(dist(z), cultivar, type = "centroid"))[1, 4],
  after_batch = list(
    f = partial$F[2],
    p = unname(sapply(wine[1:13], function(x) anova(lm(x ~ batch + cultivar, subset = two))[2, 5]))
  ),
  welch = list(p = unname(welch), fdr = p.adjust(unname(welch), "BH"), holm = p.adjust(unname(welch), "holm")),
  heights = tree$height, cuts = cuts,
  arrows = list(directions = abs(unname(fitted$arrows[, ])), r2 = unname(fitted$r), p = fitted$pvals),
  associations = list("Land use" = explained(streams[["Land use"]]), pH = explained(streams$pH))
)), file.path(HERE, "groups.json"))
