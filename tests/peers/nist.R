answer <- function(path, model) {
  fit <- lm(as.formula(model), read.csv(path))
  list(estimate = coef(fit), standard_error = sqrt(diag(suppressWarnings(vcov(fit)))))
}
