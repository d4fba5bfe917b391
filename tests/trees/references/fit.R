# For each CSV file named, write where rpart and tree put each row: "program node node ...".
# Both number the children of node n as 2n and 2n + 1.
library(rpart)
library(tree)
for (file in commandArgs(trailingOnly = TRUE)) {
  table <- read.csv(file, stringsAsFactors = TRUE)
  fits <- list(rpart = rpart(y ~ ., table, xval = 0), tree = tree(y ~ ., table))
  lines <- sapply(names(fits), function(name) {
    paste(c(name, rownames(fits[[name]]$frame)[fits[[name]]$where]), collapse = " ")
  })
  writeLines(lines, paste0(file, ".out"))
}
