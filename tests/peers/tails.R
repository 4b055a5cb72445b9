answer <- function(name, ...) {
  functions <- list(
    t_sf = function(...) pt(..., lower.tail = FALSE),
    f_sf = function(...) pf(..., lower.tail = FALSE),
    t_ppf = qt
  )
  list(value = do.call(functions[[name]], as.list(as.numeric(c(...)))))
}
