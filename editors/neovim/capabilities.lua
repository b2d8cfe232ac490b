-- Checks each capability that the server advertises, through Neovim's own commands wherever it has one.
-- It runs in a copy of the sample project, and its argument is the manual.

local PATIENCE_MS = 60000
local root = vim.fn.getcwd()

--- Waits until `look` gives what is expected, since Neovim's commands do not wait for the server.
---@param look fun(): any
local function expect(look, expected)
  local seen
  local function matches()
    seen = look()
    return vim.deep_equal(seen, expected)
  end
  if not vim.wait(PATIENCE_MS, matches, 20) then
    error(("expected %s, but saw %s"):format(vim.inspect(expected), vim.inspect(seen)), 2)
  end
end

---@return vim.lsp.Client
local function client()
  return assert(vim.lsp.get_clients({ name = "callweave", bufnr = 0 })[1], "no server is attached")
end

--- Opens a file, with the cursor on the first `word` of a line.
---@param file string
---@param line integer
---@param word string
local function go(file, line, word)
  vim.cmd("silent cclose | silent lclose | silent only | silent edit " .. vim.fn.fnameescape(file))
  vim.api.nvim_win_set_cursor(0, { line, assert(vim.fn.getline(line):find(word, 1, true)) - 1 })
  vim.fn.setqflist({})
  expect(function() return #vim.lsp.get_clients({ name = "callweave", bufnr = 0 }) end, 1)
end

---@return string
local function cursor() return ("%s:%d:%d"):format(vim.fn.expand("%:t"), vim.fn.line("."), vim.fn.col(".")) end

---@param items? vim.quickfix.entry[]
---@return string[]
local function places(items)
  return vim.tbl_map(
    function(item) return ("%s:%d:%d"):format(vim.fs.basename(vim.fn.bufname(item.bufnr)), item.lnum, item.col) end,
    items or vim.fn.getqflist()
  )
end

--- The text that the namespaces with this prefix have put into the buffer, each after its line's number.
---@param prefix string
---@return string[]
local function decorations(prefix)
  vim.cmd("redraw!")
  local shown = {}
  for name, namespace in pairs(vim.api.nvim_get_namespaces()) do
    local marks = vim.startswith(name, prefix)
      and vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })
    for _, mark in ipairs(marks or {}) do
      local chunks = mark[4].virt_text or mark[4].virt_lines[1]
      local text = table.concat(vim.tbl_map(function(chunk) return chunk[1] end, chunks))
      table.insert(shown, ("%d %s"):format(mark[2] + 1, vim.trim(text)))
    end
  end
  return shown
end

local function lenses() return decorations("nvim.lsp.codelens") end

--- Has the user pick these entries, one from each menu.
---@param ... string
local function choose(...)
  local wanted = { ... }
  vim.ui.select = function(items, options, on_choice)
    local labels, label = vim.tbl_map(options.format_item, items), table.remove(wanted, 1)
    local at = vim.fn.index(labels, label) + 1
    assert(at > 0, ("%s is not in %s"):format(label, vim.inspect(labels)))
    on_choice(items[at], at)
  end
end

--- One for each key of the server's capabilities.
---@type table<string, fun()>
local checks = {}

function checks.positionEncoding()
  -- The call follows a character of three bytes.
  go("reports/sales.py", 4, "daily")
  assert(client().offset_encoding == "utf-8", "the encoding is not the one that Neovim prefers")
  vim.lsp.buf.references({ includeDeclaration = false })
  expect(places, { "sales.py:9:36" })
end

function checks.textDocumentSync()
  go("shop/orders.ts", 11, "total")
  vim.api.nvim_buf_set_lines(0, 1, 1, false, { "total([]);" })
  vim.api.nvim_buf_set_text(0, 1, 0, 1, 0, { "/* 😀 */ " })
  vim.lsp.buf.references({ includeDeclaration = false })
  expect(places, { "orders.ts:2:12", "orders.ts:5:25" })
  vim.cmd("silent cclose | silent bwipeout! shop/orders.ts")
  go("shop/payments.ts", 3, "charge")
  vim.lsp.buf.references({ includeDeclaration = false })
  expect(places, { "orders.ts:4:18", "orders.ts:8:18" })
end

function checks.definitionProvider()
  go("shop/orders.ts", 4, "charge")
  vim.lsp.buf.definition()
  expect(cursor, "payments.ts:3:3")
end

function checks.referencesProvider()
  go("reports/formats.py", 8, "render")
  vim.lsp.buf.references()
  expect(places, { "formats.py:8:9", "sales.py:5:18", "sales.py:9:18" })
end

function checks.implementationProvider()
  go("shop/orders.ts", 4, "charge")
  vim.lsp.buf.implementation()
  expect(places, { "payments.ts:7:3", "payments.ts:13:3" })
end

function checks.callHierarchyProvider()
  go("shop/payments.ts", 7, "charge")
  vim.lsp.buf.incoming_calls()
  expect(places, { "orders.ts:4:18", "orders.ts:8:18" })
  go("shop/orders.ts", 3, "checkout")
  vim.lsp.buf.outgoing_calls()
  local function names()
    return vim.fn.sort(vim.tbl_map(function(item) return item.text end, vim.fn.getqflist()))
  end
  expect(names, { "Card.charge", "Gateway.charge", "Invoice.charge", "total" })
end

function checks.typeHierarchyProvider()
  go("reports/formats.py", 1, "Format")
  vim.lsp.buf.typehierarchy("subtypes")
  expect(places, { "formats.py:7:1", "formats.py:12:1" })
  go("reports/formats.py", 7, "Csv")
  vim.lsp.buf.typehierarchy("supertypes")
  expect(places, { "formats.py:1:1" })
end

function checks.documentSymbolProvider()
  go("shop/orders.ts", 1, "import")
  local window = vim.api.nvim_get_current_win()
  vim.lsp.buf.document_symbol()
  expect(
    function() return places(vim.fn.getloclist(window)) end,
    { "orders.ts:3:17", "orders.ts:7:17", "orders.ts:11:10" }
  )
end

function checks.workspaceSymbolProvider()
  go("reports/sales.py", 1, "from")
  vim.lsp.buf.workspace_symbol("placeOr")
  expect(places, { "routes.ts:8:17" })
end

function checks.hoverProvider()
  go("shop/orders.ts", 4, "charge")
  vim.lsp.buf.hover()
  expect(function() return vim.b.lsp_floating_preview ~= nil end, true)
  local text = table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, false), "\n")
  for _, part in ipairs({
    "Takes the money, and returns a receipt.",
    "2 callers",
    "[shop/orders.ts:8]",
    "`Card.charge`",
  }) do
    assert(text:find(part, 1, true), ("%s is not in:\n%s"):format(part, text))
  end
end

function checks.codeLensProvider()
  go("shop/orders.ts", 1, "import")
  vim.lsp.codelens.enable(true)
  expect(lenses, { "3 2 callers", "7 no known callers", "11 1 caller" })
  -- Only the server can know that an edit elsewhere changes these.
  vim.fn.writefile({ 'import { renew } from "./orders";', "renew(null);" }, "shop/nightly.ts")
  expect(lenses, { "3 2 callers", "7 1 caller", "11 1 caller" })
  vim.fn.delete("shop/nightly.ts")
  expect(lenses, { "3 2 callers", "7 no known callers", "11 1 caller" })
end

function checks.executeCommandProvider()
  go("shop/orders.ts", 11, "total")
  vim.lsp.codelens.enable(true)
  expect(function() return lenses()[3] end, "11 1 caller")
  vim.lsp.codelens.run()
  expect(cursor, "orders.ts:4:25")
end

function checks.inlayHintProvider()
  go("reports/formats.py", 1, "class")
  vim.lsp.inlay_hint.enable(true, { bufnr = 0 })
  expect(function() return decorations("nvim.lsp.inlayhint")[2] end, "2 1 caller · 2 implementations")
end

function checks.codeActionProvider()
  go("shop/payments.ts", 7, "charge")
  choose("Card.charge: 2 callers", "renew shop/orders.ts:8 (dispatch, scope)")
  vim.lsp.buf.code_action()
  expect(cursor, "orders.ts:8:18")
end

function checks.workspace()
  local other = vim.fs.joinpath(vim.fs.dirname(root), "other")
  vim.fn.mkdir(other)
  vim.fn.writefile({ "def elsewhere(): pass" }, other .. "/far.py")
  go("reports/sales.py", 1, "from")
  local function matches()
    return #client():request_sync("workspace/symbol", { query = "elsewhere" }, PATIENCE_MS).result
  end
  expect(matches, 0)
  vim.lsp.buf.add_workspace_folder(other)
  expect(matches, 1)
  -- Neovim complains even when this works.
  vim.cmd(("silent lua vim.lsp.buf.remove_workspace_folder(%q)"):format(other))
  expect(matches, 0)
end

---@param what string
local function passed(what) io.write("ok ", what, "\n") end

local exit_status
local function stop()
  go("shop/orders.ts", 1, "import")
  exit_status = nil
  vim.lsp.enable("callweave", false)
  expect(function() return exit_status end, 0)
end

vim.fn.writefile({}, "callweave.toml")
vim.lsp.config("*", { on_exit = function(status) exit_status = status end })
local manual = table.concat(vim.fn.readfile(arg[1]), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()
go("shop/orders.ts", 1, "import")
assert(client():supports_method("textDocument/hover"), "a companion has no hover")
assert(not client():supports_method("textDocument/definition"), "a companion doubles definitions")
stop()
passed("the manual's configuration starts a companion, which exits cleanly")

vim.lsp.config("callweave", { cmd = { "callweave", "lsp", "--syntax-only" } })
vim.lsp.enable("callweave")
go("shop/orders.ts", 1, "import")
local advertised = client().server_capabilities
for name in vim.spairs(vim.tbl_extend("force", advertised, checks)) do
  assert(advertised[name], name .. " is not advertised")
  assert(checks[name], name .. " has no check")()
  passed(name)
end
stop()
passed("a standalone server exits cleanly")
