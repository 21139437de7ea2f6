-- nvim --headless --clean -l neovim.lua REPOSITORY SCENARIO, in a folder that holds the example manual.
local repository, scenario = arg[1], arg[2]
local PHRASE = "using the console"

local function wait(what, condition)
  assert(vim.wait(60000, condition, 20), "timed out waiting for " .. what)
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

local function store()
  local _, lines = pcall(vim.fn.readfile, ".plainsense/examples.jsonl")
  return type(lines) == "table" and lines or {}
end

local function is_flagged()
  return vim.iter(vim.diagnostic.get(0)):any(function(each)
    local found, lines = pcall(vim.api.nvim_buf_get_text, 0, each.lnum, each.col, each.end_lnum, each.end_col, {})
    return found and lines[1] == PHRASE
  end)
end

local function is_clear()
  return not is_flagged()
end

local function go_to(words)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search(words, "c") > 0, words)
end

local function hover(words)
  go_to(words)
  vim.b.lsp_floating_preview = nil
  vim.lsp.buf.hover()
  wait("a hover", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, "\n")
end

local function choose(title)
  local is_chosen = false
  vim.ui.select = function(items, _, on_choice)
    on_choice(assert(vim.iter(items):find(function(item)
      return vim.startswith(item.action.title, title)
    end)))
    is_chosen = true
  end
  go_to(PHRASE)
  vim.lsp.buf.code_action()
  wait(title, function()
    return is_chosen
  end)
end

local scenarios = {}

function scenarios.writing()
  assert(hover("cable"):find("**cable** (noun)", 1, true))
  assert(hover(PHRASE):find("has two readings", 1, true))

  local before = text()
  vim.cmd("let &undolevels = &undolevels")
  choose("Rewrite")
  assert(text() ~= before and text():find("\n🔧 %u[%a ]+%. When the build"))
  wait("the rewrite's record", function()
    return #store() == 1 and is_clear()
  end)
  vim.cmd("undo")
  wait("the flag after undo", is_flagged)

  choose("I mean")
  wait("the decision to clear the flag", is_clear)
  local client = vim.lsp.get_clients()[1]
  vim.lsp.enable("plainsense", false)
  wait("the server to exit", function()
    return vim.lsp.get_client_by_id(client.id) == nil
  end)
  vim.api.nvim_buf_set_lines(0, 0, 0, false, { "A new paragraph.", "" })
  vim.lsp.enable("plainsense")
  vim.cmd("doautocmd FileType")
  wait("a restart", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1 and #vim.diagnostic.get(0) > 0
  end)
  assert(is_clear())
  assert(hover(PHRASE):find("Saved in .plainsense/examples.jsonl", 1, true))

  choose("Forget this decision")
  wait("the flag to come back", is_flagged)
end

function scenarios.annotating()
  local before = text()
  vim.cmd("runtime plugin/plainsense.lua")
  vim.cmd("PlainsenseAnnotate")
  wait("the keys and the hints", function()
    return vim.fn.maparg("a", "n") ~= "" and #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
  end)
  vim.api.nvim_feedkeys("a1q", "x", false)
  wait("the mode to end", function()
    return vim.fn.maparg("a", "n") == ""
  end)
  local first, second = unpack(vim.tbl_map(vim.json.decode, store()))
  assert(first.origin == "annotation" and text() == before)
  assert(first.sentence ~= second.sentence or first.anchor[1] ~= second.anchor[1])
end

vim.opt.runtimepath:append(repository .. "/neovim")
vim.lsp.enable("plainsense")
vim.cmd.edit("pump-controller.md")
vim.cmd([[%s/Stop the processes/🔧 &/ | $put ='' | $put ='Then stop the jobs using the terminal.']])
wait("the flag", is_flagged)
scenarios[scenario]()
print(scenario .. ": passed")
