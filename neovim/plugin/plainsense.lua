-- Optional: commands, and one key a decision while annotation mode is on. Code actions do the same without it.
local keys = {
  a = { "accept" },
  p = { "pick" },
  g = { "head" },
  x = { "none" },
  ["?"] = { "ambiguous" },
  A = { "sentence" },
  s = { "skip" },
  n = { "next" },
  u = { "undo" },
  c = { "span" },
  m = { "note" },
  o = { "only" },
  q = {},
}
for number = 1, 9 do
  keys[tostring(number)] = { "pick", number }
end

local annotating, mapped, waiting = {}, {}, {} -- by client id; by buffer; the keys not yet answered
local annotate

local function client_here()
  return vim.lsp.get_clients({ name = "plainsense", bufnr = 0 })[1]
end

local function follow_mode()
  local client, buffer = client_here(), vim.api.nvim_get_current_buf()
  local is_on = client and annotating[client.id] or false
  if is_on == (mapped[buffer] ~= nil) then
    return
  end
  for key, answer in pairs(keys) do
    local modes = key == "c" and { "n", "x" } or "n"
    if is_on then
      vim.keymap.set(modes, key, function()
        annotate(unpack(answer))
      end, { buffer = buffer, nowait = true, desc = "Plainsense: " .. (answer[1] or "leave") })
    else
      pcall(vim.keymap.del, modes, key, { buffer = buffer })
    end
  end
  local had_hints = vim.lsp.inlay_hint.is_enabled({ bufnr = buffer })
  vim.lsp.inlay_hint.enable(is_on or mapped[buffer].had_hints, { bufnr = buffer })
  mapped[buffer] = is_on and { had_hints = had_hints } or nil
end

local function place(encoding)
  if vim.fn.mode() ~= "v" then
    return vim.lsp.util.make_position_params(0, encoding).position
  end
  vim.cmd("normal! \27")
  return vim.lsp.util.make_given_range_params(nil, nil, 0, encoding).range
end

local function tell(state)
  local parts = { ("Annotating %d/%d"):format(state.decided, state.total), "nothing left" }
  if type(state.item) == "table" then
    parts[2] = state.item.question
    for number, choice in ipairs(state.item.choices) do
      table.insert(parts, number .. " " .. choice)
    end
  end
  local line = state.on and table.concat(parts, " · ") or ""
  vim.api.nvim_echo({ { vim.fn.strcharpart(line, 0, vim.v.echospace) } }, false, {})
end

-- Quick keys wait their turn, so that each answers the item that the one before it moved to.
local function send()
  local client, verb, value = client_here(), unpack(waiting[1])
  local params = client and {
    command = "plainsense.annotate" .. (verb and "." .. verb or ""),
    arguments = { vim.uri_from_bufnr(0), place(client.offset_encoding), value },
  }
  local is_sent = client and client:request("workspace/executeCommand", params, function(_, state)
    table.remove(waiting, 1)
    if state then
      annotating[client.id] = state.on
      follow_mode()
      tell(state)
    end
    if waiting[1] then
      send()
    end
  end)
  if not is_sent then
    waiting = {}
    vim.notify("Plainsense is not attached to this buffer", vim.log.levels.WARN)
  end
end

function annotate(verb, value)
  if verb == "note" and not value then
    return vim.ui.input({ prompt = "Note: " }, function(note)
      return note and annotate(verb, note)
    end)
  end
  table.insert(waiting, { verb, value })
  if #waiting == 1 then
    send()
  end
end

local group = vim.api.nvim_create_augroup("plainsense", {})
vim.api.nvim_create_autocmd({ "BufEnter", "LspAttach" }, { group = group, callback = vim.schedule_wrap(follow_mode) })
vim.api.nvim_create_autocmd("LspDetach", {
  group = group,
  callback = vim.schedule_wrap(function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if annotating[event.data.client_id] ~= nil and (not client or client:is_stopped()) then
      annotating[event.data.client_id], waiting = nil, {}
      follow_mode()
    end
  end),
})

vim.api.nvim_create_user_command("PlainsenseAnnotate", function()
  annotate()
end, { desc = "Toggle annotation mode" })
vim.api.nvim_create_user_command("PlainsenseBlind", function()
  annotate("blind")
end, { desc = "Toggle blind annotation" })
vim.api.nvim_create_user_command("PlainsenseLearn", function()
  assert(client_here(), "Plainsense is not attached to this buffer"):exec_cmd({
    title = "Learn",
    command = "plainsense.learn",
    arguments = { vim.uri_from_bufnr(0) },
  })
end, { desc = "Learn from the project's manuals" })
