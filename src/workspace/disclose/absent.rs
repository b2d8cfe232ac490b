//! What can be said of a path at which the disk has no file.

use anyhow::Result;

use crate::workspace::{Config, FileFilter, Workspace};

impl Workspace {
    /// Whether a scan would list a file at this path, if git tracked one there.
    pub fn would_list(&self, path: &str, config: &Config, filter: &dyn FileFilter) -> Result<bool> {
        let folders = path.match_indices('/').map(|(end, _)| (&path[..end], true));
        let is_foreign = folders.chain([(path, false)]).any(|(place, is_folder)| {
            filter.is_foreign(place, is_folder, &|sibling| self.root.join(place).with_file_name(sibling).exists())
        });
        let [included, excluded] =
            [config.included()?, config.excluded()?].map(|it| it.matched_path_or_any_parents(path, false).is_ignore());
        Ok(!excluded && (included || !is_foreign))
    }
}
