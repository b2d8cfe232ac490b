//! Recognises the files whose purpose is to hold credentials or state, by their place or by what is in them.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

/// The ends of paths, each from a slash on, with `DATA` for the extension of a data file or for none.
const PATHS: &[&str] = &[
    // Keys and key stores.
    r"[^/]*id_(rsa|dsa|ecdsa|ed25519)(_sk)?",
    r"[^/]*\.(key|ppk|p8|p12|pfx|jks|keystore|bks|kdbx?|keytab|snk|ovpn|publishsettings)",
    // The folders in which tools keep their logins.
    r"\.(aws|azure|ssh|gnupg|kube|oci|gem|pulumi|secrets?|credentials|password-store)/.+",
    r"\.config/(gcloud|gh|rclone|doctl|hub|sops|op)(/.+)?",
    // The files in which they do.
    r"[^/]*[._](netrc|pgpass|git-credentials|htpasswd|htdigest)",
    r"\.(boto|s3cfg|dockercfg|dockerconfigjson|terraformrc|sentryclirc|databrickscfg|yarnrc|authinfo|msmtprc)",
    r"\.(my|mylogin)\.cnf|\.?pg_service\.conf|pgpass\.conf|rclone\.conf|terraform\.rc|htpasswd|shadow|cookies\.txt",
    r"\.docker/config\.json|\.m2/settings(-security)?\.xml|\.bundle/config|\.vscode/sftp\.json|\.ftpconfig",
    r"(auth|token|cypress\.env|local\.settings|http-client\.private\.env|serverless-state)\.json",
    r"([^/]*[._-])?kubeconfig([_-][^/.]*)?DATA|\.?vault[._-](token|pass|password)DATA|\.\w+_history",
    // Terraform's state and plans hold every secret that it has handled.
    r"[^/]*\.(tfstate(\.[^/]*)?|tfplan(\.json)?|tfvars\.json|tfrc\.json|pkrvars\.json)",
    // Data that is named for what it is, or lies in a folder that is.
    r"([^/]*[._-])?(secrets?|credentials?|creds|api[_-]?keys?|service[_-]?account(key)?)([_-][^/.]*)?DATA",
    r"([^/]*[._-])?(secrets?|credentials?)([._-][^/]*)?\.(json|toml|ini|enc)",
    r"([^/]*[._-])?(passwords?|passwd|token)(\.txt)?",
    r"(secrets|credentials)/(.*/)?[^/.]+DATA",
];
const DATA: &str = r"(\.(json[c5]?|toml|ini|cfg|conf|config|cnf|txt|xml|csv|plist|xcconfig|enc|hcl))?";
/// What editors and people add to the name of a copy.
const COPY: &str = r"(\.(bak|backup|copy|local|old|orig|save|swp|tmp|\d+)|~| copy)*";

/// What gives such a file away under any name.
const MARKS: &[&str] = &[
    r"BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1",
    r"(?i)aws_secret_access_key\s*=\s*[a-z0-9/+]{40}",
    r#"(?s)\A\s*\{.*"terraform_version"\s*:.*"(lineage|values|planned_values)"\s*:"#,
    r#"(?s)\A\s*\{.*"(refresh_token|client_secret)"\s*:\s*"[\w/.~-]{20,}""#,
    r"(?ms)\A(#[^\n]*\n|---\n)*apiVersion: *v1$.*^users:",
];

/// Whether a path from the project's root names such a file. The folders and names of code are not told apart here.
pub fn is_named_as_credentials(path: &str) -> bool {
    static ANY: LazyLock<Regex> =
        LazyLock::new(|| compile(&format!("(?i)(^|/)({}){COPY}$", PATHS.join("|").replace("DATA", DATA))));
    ANY.is_match(path.as_bytes())
}

pub fn holds_credentials(text: &str) -> bool {
    static ANY: LazyLock<Regex> = LazyLock::new(|| compile(&format!("({})", MARKS.join(")|("))));
    ANY.is_match(text.as_bytes())
}

fn compile(expression: &str) -> Regex {
    RegexBuilder::new(expression).unicode(false).build().expect("the expression is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_known_by_name_and_place() {
        let secret = "id_rsa deploy/server.KEY .aws/credentials home/.kube/config .ssh/config _netrc .docker/config.json \
            terraform.tfstate env/prod.tfstate.backup prod.auto.tfvars.json .streamlit/secrets.toml client_secret_12.json \
            .cargo/credentials credentials.json.bak config/credentials.yml.enc secrets/db_password.txt secrets/db \
            ops/prod.kubeconfig .vault-token .bash_history auth.json appsettings.secrets.json service-account.json";
        for path in secret.split_whitespace() {
            assert!(is_named_as_credentials(path), "{path}");
        }
        let ordinary = "id_rsa.pub docs/secrets.md app/views/credentials/index.html.erb templates/password.html \
            package.json design/tokens.json locales/en/passwords.json secretary.json config keyboard.txt \
            docker/config.json secrets/README.md docs/kubeconfig.md";
        for path in ordinary.split_whitespace() {
            assert!(!is_named_as_credentials(path), "{path}");
        }
    }

    #[test]
    fn a_doc_that_speaks_of_credentials_holds_none() {
        assert!(!holds_credentials("Set aws_secret_access_key = YOUR_KEY, and read \"terraform_version\": there."));
        assert!(holds_credentials("{\"version\": 4,\n\"terraform_version\": \"1.9.0\",\n\"lineage\": \"a\"}"));
        assert!(holds_credentials("apiVersion: v1\nkind: Config\nusers:\n- name: admin\n"));
    }
}
