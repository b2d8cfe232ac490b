//! Recognises translation catalogues. They may have the format of settings, but their values are text for people.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::credentials::compile;
use crate::base::RelPath;

/// The codes of ISO 639-1 that software is commonly translated into. `db`, `app` and `dev` must not pass for one.
const LANGUAGES: &str = "af|am|ar|az|be|bg|bn|bs|ca|cs|cy|da|de|el|en|eo|es|et|eu|fa|fi|fr|ga|gl|gu|he|hi|hr|hu|hy|id|is|\
    it|iw|ja|ka|kk|km|kn|ko|ku|lo|lt|lv|mk|ml|mn|mr|ms|my|nb|ne|nl|nn|no|oc|pa|pl|ps|pt|ro|ru|si|sk|sl|sq|sr|sv|sw|ta|te|th|\
    tl|tr|ug|uk|ur|uz|vi|zh";
const FOLDERS: &str = "_?locales?|i18n|l10n|translations?|langs?";
/// The ends of paths, each from a slash on, with `TAG` for a language's tag and `FOLDER` for a folder of translations.
const PATHS: &[&str] = &[
    r"[^/]*\.(pot?|xlf|xliff|ftl|arb|strings|stringsdict|xcstrings)|values-TAG/strings\.xml|[^/]+\.TAG\.resx",
    r"FOLDER/(([^/]+/){0,2}([^/]*[._])?TAG|TAG(/[^/]+){1,2})\.(ya?ml|properties|json|toml|php)",
    // Java's resource bundles. The one for the default language has no tag.
    r"((Validation)?[Mm]essages|labels|strings|i18n)(_TAG)?\.properties|[^/]*([Mm]essages|Bundle|Resources)_TAG\.properties",
];
/// A file with such a name may be settings wherever it lies. To withhold a catalogue by mistake does less harm.
const SETTINGS: &str =
    r"(^|/)(\.|application|bootstrap|config|settings|values|[^/]*(secret|credential))[^/]*\.(ya?ml|properties)$";

pub fn is_catalogue(path: &RelPath) -> bool {
    static EXPRESSIONS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let tag = format!("({LANGUAGES})([_-][A-Za-z0-9]{{2,4}}){{0,2}}");
        let ends = PATHS.join("|").replace("TAG", &tag).replace("FOLDER", &format!("(?i:{FOLDERS})"));
        [format!("(^|/)({ends})$"), format!("(?i){SETTINGS}")].map(|expression| compile(&expression))
    });
    let [is_named_as_one, may_be_settings] = EXPRESSIONS.each_ref().map(|it| it.is_match(path.as_str().as_bytes()));
    is_named_as_one && !may_be_settings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_catalogue_is_known_by_its_language_or_its_name() {
        let catalogues = "config/locales/en.yml config/locales/devise.pt-BR.yml config/locales/views/de.yml \
            translations/messages.fr.yaml src/i18n/zh_Hans_CN/home.yaml resources/messages.properties \
            resources/ValidationMessages_de.properties locale/de/LC_MESSAGES/django.po public/locales/en/common.json";
        for path in catalogues.split_whitespace() {
            assert!(is_catalogue(path.into()), "{path}");
        }
        let settings = "config/database.yml config/en.yml config/locales/db.yml i18n/crowdin.yml translations/.env \
            resources/application_de.properties messages/kafka.properties i18n/config.yaml config/i18n-tasks.yml \
            services/messages/src/it/application.yml lang/application-it.yml translations/deploy/secrets.de.yml \
            i18n/de/.env.yml kafka-messages.properties i18n/service/src/it/resources/db.yml";
        for path in settings.split_whitespace() {
            assert!(!is_catalogue(path.into()), "{path}");
        }
    }
}
