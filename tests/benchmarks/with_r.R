# R's side of the benchmark: COMMAND FILE. R selects by AIC rather than by p, so its steps may differ from ours.
words <- commandArgs(trailingOnly = TRUE)
data <- read.csv(words[2])
fit <- lm(y ~ ., data)
switch(words[1],
  fit = print(summary(fit)),
  cases = write.csv(cbind(influence.measures(fit)$infmat, rstandard(fit), rstudent(fit))),
  select = print(summary(step(lm(y ~ 1, data), formula(fit), trace = 0)))
)
