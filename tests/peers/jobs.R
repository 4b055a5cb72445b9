# Calls the named script's answer() with the words of each line of standard input, and prints the list it returns.
source(commandArgs(trailingOnly = TRUE))

for (words in strsplit(readLines("stdin"), "\t")) {
  found <- do.call(answer, as.list(words))
  for (name in names(found)) {
    values <- found[[name]]
    writeLines(paste(c(name, if (is.numeric(values)) sprintf("%.17g", values) else values), collapse = "\t"))
  }
  writeLines("")
}
