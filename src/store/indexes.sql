CREATE INDEX IF NOT EXISTS symbols_by_name ON symbols (name);
CREATE INDEX IF NOT EXISTS settings_by_tail ON settings (tail);
CREATE INDEX IF NOT EXISTS overrides_by_base ON overrides (base);
CREATE INDEX IF NOT EXISTS overrides_by_method ON overrides (method);
CREATE INDEX IF NOT EXISTS supertypes_by_subtype ON supertypes (subtype);
CREATE INDEX IF NOT EXISTS supertypes_by_supertype ON supertypes (supertype);
CREATE INDEX IF NOT EXISTS library_symbols_by_name ON library_symbols (name);
CREATE INDEX IF NOT EXISTS imports_by_target ON imports (target);
