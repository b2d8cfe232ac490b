# Tells selene of Neovim's global.
base: lua51
globals:
  vim:
    any: true
