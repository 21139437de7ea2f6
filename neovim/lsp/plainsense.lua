-- For Neovim 0.11 or later. Put this folder's parent on 'runtimepath', and call vim.lsp.enable("plainsense").
return {
  cmd = { "plainsense", "serve" },
  filetypes = { "markdown", "mdx", "text", "rst", "asciidoc", "tex", "plaintex", "html", "xhtml", "xml", "dita", "docbk" },
  root_markers = { "plainsense.toml", ".plainsense", ".git" },
}
