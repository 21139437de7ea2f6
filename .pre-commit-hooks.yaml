- id: plainsense
  name: plainsense
  description: Find phrases that a reader could take in two ways.
  entry: plainsense check
  language: python
  files: (?i)\.(txt|text|md|markdown|mdown|mkd|qmd|rmd|mdx|rst|rest|adoc|asciidoc|tex|ltx|latex|html|htm|xhtml|dita|ditamap|dbk|docbook|xml)$
  # One process uses every core, and loads the model once.
  require_serial: true
