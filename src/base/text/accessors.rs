//! The conventional names of a member's getters and setters.

const CAMEL_PREFIXES: [&str; 5] = ["get", "set", "is", "has", "with"];

/// `total` gives `getTotal`, `set_total` and their like.
pub fn accessor_names(member: &str) -> Vec<String> {
    let member = member.trim_start_matches(['_', '@', '$']);
    let capitalised = with_first(member, char::to_ascii_uppercase);
    let prefixed =
        CAMEL_PREFIXES.iter().flat_map(|prefix| [format!("{prefix}{capitalised}"), format!("{prefix}_{member}")]);
    // The setter of `isOpen` is `setOpen`.
    prefixed
        .chain(member.strip_prefix("is").filter(|rest| is_capitalised(rest)).map(|rest| format!("set{rest}")))
        .collect()
}

/// The members that a name would be an accessor of: `getTotal` gives `total`.
pub fn accessed_names(accessor: &str) -> Vec<String> {
    let rest =
        CAMEL_PREFIXES.iter().find_map(|prefix| accessor.strip_prefix(prefix).filter(|rest| is_capitalised(rest)));
    let spellings = rest.map(|rest| [with_first(rest, char::to_ascii_lowercase), rest.to_owned(), format!("is{rest}")]);
    spellings.into_iter().flatten().collect()
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

fn with_first(name: &str, change: fn(&char) -> char) -> String {
    let mut letters = name.chars();
    letters.next().iter().map(change).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_member_and_its_accessors_lead_to_each_other() {
        for (member, accessor) in [("total", "getTotal"), ("isOpen", "setOpen"), ("URL", "withURL")] {
            assert!(accessor_names(member).iter().any(|name| name == accessor), "{member}");
            assert!(accessed_names(accessor).iter().any(|name| name == member), "{accessor}");
        }
        assert!(accessed_names("settle").is_empty());
    }
}
