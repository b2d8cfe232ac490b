//! Recognises the files whose purpose is to hold credentials or state, by their place or by what is in them.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use crate::base::RelPath;

/// The ends of paths, each from a slash on, with `DATA` for the extension of a data file or for none.
const PATHS: &[&str] = &[
    // Keys and key stores.
    r"[^/]*id_(rsa|dsa|ecdsa|ed25519)(_sk)?",
    r"[^/]*\.(key|ppk|p8|p12|pfx|jks|keystore|bks|kdbx?|keytab|snk|ovpn|publishsettings|age|gpg)",
    r"(([^/]*[._-])?priv(ate)?([._-]?key)?|key)\.(pem|asc)|(wg\d+|wpa_supplicant)\.conf",
    r"(gcp|sa|gcs|google)[_-]key(file)?\.json|keyfile\.json|[^/]*firebase-adminsdk[^/]*\.json|([^/]*_)?(accessKeys|rootkey)\.csv",
    // The folders in which tools keep their logins.
    r"\.(aws|azure|ssh|gnupg|kube|oci|gem|pulumi|secrets?|credentials|password-store)/.+",
    r"\.(auth|kaggle|snowflake|snowsql|huggingface|terraform\.d)/.+|\.wrangler/(state|config)/.+",
    r"\.config/(gcloud|gh|rclone|doctl|hub|sops|op)(/.+)?",
    // The files in which they do.
    r"[^/]*[._](netrc|pgpass|git-credentials|htpasswd|htdigest)",
    r"\.(boto|s3cfg|dockercfg|dockerconfigjson|terraformrc|sentryclirc|databrickscfg|yarnrc|authinfo|msmtprc)",
    r"\.(my|mylogin)\.cnf|\.?pg_service\.conf|pgpass\.conf|rclone\.conf|terraform\.rc|htpasswd|shadow|cookies\.txt",
    r"\.(smbcredentials|fetchmailrc|passwd-s3fs|ftppass|tugboat|transifexrc|wakatime\.cfg|modal\.toml|Rhistory)",
    r"\.(condarc|gemrc)|\.?odbc\.ini|pip\.(conf|ini)|nuget\.config|recentservers\.xml|sitemanager\.xml",
    r"\.docker/config\.json|\.m2/settings(-security)?\.xml|\.bundle/config|\.vscode/sftp\.json|\.ftpconfig",
    r"(cypress\.env|local\.settings|http-client\.private\.env|serverless-state|kaggle|sftp-config|\.remote-sync)\.json",
    r"([^/]*[._-])?kubeconfig([_-][^/.]*)?DATA|\.?vault[._-](token|pass|password)DATA|\.\w+_history",
    // Terraform's state and plans hold every secret that it has handled.
    r"[^/]*\.(tfstate(\.[^/]*|\.d/.+)?|tfplan(\.json)?|tfvars\.json|tfrc\.json|pkrvars\.json)",
];
/// Paths that only suggest credentials, by the name of the file or its folder. `ORDINARY_PATHS` overrules them.
const LIKELY_PATHS: &[&str] = &[
    r"(auth|((access|refresh|api|auth|oauth)[_-]?)?token|cookies|storage[_-]?state)\.json|passwords?\.(csv|json)",
    r"([^/]*[._-])?(secrets?|credentials?|creds|api[_-]?keys?|service[_-]?account(key)?)([_-][^/.]*)?DATA",
    r"([^/]*[._-])?(secrets?|credentials?)([._-][^/]*)?\.(json|toml|ini|enc)",
    r"([^/]*[._-])?(passwords?|passwd|token)(\.txt)?",
    r"(secrets|credentials)/(.*/)?[^/.]+DATA",
];
/// Build files, translations, screens and mails, which have such names in a program that is about credentials.
const ORDINARY_PATHS: &[&str] = &[
    r"(package|[jt]sconfig[^/]*|composer|project|deno|[^/]*\.schema)\.json|(Cargo|pyproject)\.toml|pom\.xml|setup\.cfg",
    r"(CMakeLists|requirements[^/]*|README|LICENSE)\.txt",
    r"(?-i:README|LICENSE|NOTICE|BUILD|(CODE)?OWNERS|(Make|Docker|Gem|Rake)file)",
    r"(locales?|i18n|l10n|translations)/.+\.json|res/(layout|drawable|menu)[^/]*/[^/]+\.xml|bin/[^/.]+",
    r"(templates|views)/(.*/)?([^/]*[._-])?(reset|forgot(ten)?|changed?|recover|confirm)[._-]password\.txt",
];
const DATA: &str = r"(\.(json[c5]?|toml|ini|cfg|conf|config|cnf|txt|xml|csv|plist|xcconfig|enc|hcl))?";
/// What editors and people add to the name of a copy.
const COPY: &str = r"(\.(bak|backup|copy|local|old|orig|save|swp|tmp|\d+)|~| copy)*";

/// Contents that identify such a file under any name.
const CONTENT_PATTERNS: &[&str] = &[
    // A doc may quote the first line of a key. A key has more on the next line or, if it was reflowed, close behind.
    r"BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?( ?-+ *(\\+[rn]|[\r\n])(\\+[rn]|\s)*[\w+/]|(?s:.){0,30}[A-Za-z0-9+/]{32})",
    r"PuTTY-User-Key-File-\d|AGE-SECRET-KEY-1",
    r"(?i)aws_secret_access_key\s*=\s*[a-z0-9/+]{40}",
    r#"(?s)\A\s*\{.*"terraform_version"\s*:.*"(lineage|values|planned_values)"\s*:"#,
    r#"(?s)\A\s*\{.*"(refresh_token|client_secret)"\s*:\s*"[\w/.~-]{20,}""#,
    r"(?ms)\A(#[^\n]*\n|---\n)*apiVersion: *v1$.*^users:",
];

/// Each of those patterns has one of these words. A text search tests every file, and words are found much faster.
const CONTENT_HINTS: &str = "PRIVATE KEY|PuTTY-User|AGE-SECRET|(?i:_secret)|terraform_version|refresh_token|apiVersion";

/// Whether a path names such a file. The caller exempts source code.
pub fn is_named_as_credentials(path: &RelPath) -> bool {
    static LISTS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [PATHS, LIKELY_PATHS, ORDINARY_PATHS]
            .map(|ends| compile(&format!("(?i)(^|/)({}){COPY}$", ends.join("|").replace("DATA", DATA))))
    });
    let [is_known, is_likely, is_ordinary] = LISTS.each_ref().map(|list| list.is_match(path.as_str().as_bytes()));
    is_known || is_likely && !is_ordinary
}

pub fn holds_credentials(text: &str) -> bool {
    static ANY: LazyLock<Regex> = LazyLock::new(|| compile(&format!("({})", CONTENT_PATTERNS.join(")|("))));
    static HINTS: LazyLock<Regex> = LazyLock::new(|| compile(CONTENT_HINTS));
    HINTS.is_match(text.as_bytes()) && ANY.is_match(text.as_bytes())
}

pub(super) fn compile(expression: &str) -> Regex {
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
            ops/prod.kubeconfig .vault-token .bash_history auth.json appsettings.secrets.json service-account.json \
            .kaggle/kaggle.json playwright/.auth/user.json NuGet.Config pip.conf .snowflake/connections.toml wg0.conf \
            ci_accessKeys.csv access_token.json tls/privkey.pem terraform.tfstate.d/prod/a .aws/package.json \
            roles/db/templates/root_password.txt secrets/mail/recover_password.txt";
        for path in secret.split_whitespace() {
            assert!(is_named_as_credentials(path.into()), "{path}");
        }
        let ordinary = "id_rsa.pub docs/secrets.md app/views/credentials/index.html.erb templates/password.html \
            package.json design/tokens.json locales/en/passwords.json secretary.json config keyboard.txt \
            docker/config.json secrets/README.md docs/kubeconfig.md packages/credentials/package.json \
            crates/secrets/Cargo.toml credentials/pom.xml src/secrets/Makefile locales/en/auth.json cert.pem \
            res/layout/activity_credentials.xml bin/reset-password credentials.schema.json \
            templates/reset_password.txt app/templates/auth/email/forgot-password.txt";
        for path in ordinary.split_whitespace() {
            assert!(!is_named_as_credentials(path.into()), "{path}");
        }
    }

    #[test]
    fn a_doc_that_speaks_of_credentials_holds_none() {
        assert!(!holds_credentials("Set aws_secret_access_key = YOUR_KEY, and read \"terraform_version\": there."));
        assert!(holds_credentials("{\"version\": 4,\n\"terraform_version\": \"1.9.0\",\n\"lineage\": \"a\"}"));
        assert!(!holds_credentials(
            "It starts with `-----BEGIN PRIVATE KEY-----`.\nOr with BEGIN RSA PRIVATE KEY\ntoo."
        ));
        assert!(!holds_credentials("-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----\n"));
        for rest in ["\r\n  MIIE", r"\nMIIE", " BLOCK-----\n\nlQOY", " MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcw"] {
            let dashes = if rest.contains("BLOCK") { "" } else { "-----" };
            assert!(holds_credentials(&format!("-----BEGIN PRIVATE KEY{dashes}{rest}")), "{rest}");
        }
        assert!(holds_credentials("apiVersion: v1\nkind: Config\nusers:\n- name: admin\n"));
    }
}
