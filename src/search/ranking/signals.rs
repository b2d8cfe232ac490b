//! The evidence for a piece, and what each part of it weighs. This is the whole ranking.
//!
//! A piece's score is the weighted sum, and reads as the logarithm of the odds that the piece is the one sought.
//! `docs/search.md` says how the weights were found.

/// The weight of `meaning` where a piece is judged by that alone.
const MEANING_ALONE: f32 = 4.0;

macro_rules! signals {
    (
        matches { $($(#[$doc:meta])* $name:ident * $weight:literal,)* }
        kinds { $($(#[$kind_doc:meta])* $kind:ident * $kind_weight:literal,)* }
    ) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Signals {
            $($(#[$doc])* pub $name: f32,)*
            $($(#[$kind_doc])* pub $kind: f32,)*
        }

        impl Signals {
            pub fn score(&self) -> f32 {
                self.kind_score() $(+ self.$name * $weight)*
            }

            /// For a description that has none of the code's words, so that any match by words is chance.
            pub fn score_by_meaning(&self) -> f32 {
                self.kind_score() + self.meaning * MEANING_ALONE
            }

            fn kind_score(&self) -> f32 {
                0.0 $(+ self.$kind * $kind_weight)*
            }
        }
    };
}

signals! {
    matches {
        /// BM25 over its lines, its name, its container and its path.
        text * 10.9,
        /// The best `text` among the pieces of its definition.
        definition * 4.2,
        /// The terms in the name of the type or section around it.
        container * 2.5,
        /// The share of its name's terms that were asked for.
        name * 0.5,
        /// Its name has several terms, and all were asked for.
        whole_name * 0.9,
        /// `text`, for the words that the best matches of a short description have beside it.
        related * 1.5,
        /// The logarithm of its length. A longer piece holds more of what could be sought.
        length * 0.9,
        /// The terms that its file has anywhere.
        file_terms * 1.8,
        /// The terms that stand side by side both in the description and in one of its file's best pieces.
        file_phrases * 3.5,
        /// Its file has a name that the description spells out. The fewer files have it, the more that counts.
        file_identifiers * 2.7,
        /// The share of the terms of its file's name that were asked for.
        file_name * 0.5,
        /// The terms in its folders' names.
        folder * 3.2,
        /// The logarithm of its file's length, since a long file has many terms by chance.
        file_length * -0.34,
        /// BM25 over the subjects of the commits that changed its file.
        history * 2.9,
        /// How much more often than others such commits changed its folder.
        folder_history * 0.45,
        /// How much its file has been changed lately.
        activity * 0.3,
        /// The best `text` among the definitions that use it.
        callers * 1.0,
        /// How well a text for users matches whose key it has.
        translation * 4.0,
        /// How many standard deviations nearer it is to the description than the average piece, by the model.
        meaning * 0.5,
    }
    kinds {
        is_imports * -2.5,
        is_test * -7.0,
        is_generated * -4.0,
        is_example * -2.0,
        /// It is a step in the past of a database's schema.
        is_migration * -3.0,
        is_catalogue * -3.2,
        is_doc * -3.0,
        /// It is neither code nor a template, such as settings or a style sheet.
        is_other * -1.5,
    }
}

/// The inverse document frequency of a term that so many of `total` documents have.
pub fn rarity(having: f32, total: usize) -> f32 {
    (1.0 + (total as f32 - having + 0.5).max(0.5) / (having + 0.5)).ln()
}
