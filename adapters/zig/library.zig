//! The built-in types through which a project's values pass.

const slice_of = struct { len: usize };
