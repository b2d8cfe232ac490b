//! JSON, with or without comments. It is read token by token, so the keys before a mistake are kept.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{KeyCollector, KeyParent};

enum Expected {
    Key,
    Colon(String, usize),
    Value(KeyParent),
    Comma,
}

pub fn read(collector: &mut KeyCollector) -> Result<(), u32> {
    let mut scanner = Scanner::new(collector.text.as_str(), &ScannerOptions::default());
    // For each open bracket, whether it is an object's, and the key whose value it is.
    let mut open: Vec<(bool, KeyParent)> = Vec::new();
    let mut expected = Expected::Value(KeyParent::File);
    loop {
        let token = scanner.scan();
        let offset = scanner.token_start();
        let stop = Err(collector.position(offset).line);
        let token = match token {
            Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => continue,
            Ok(Some(token)) => token,
            Ok(None) if open.is_empty() => return Ok(()),
            _ => return stop,
        };
        expected = match (expected, token, open.last().copied()) {
            (Expected::Key, Token::String(name), _) => Expected::Colon(name.into_owned(), offset),
            (Expected::Key, Token::Word(name), _) => Expected::Colon(name.to_owned(), offset),
            (Expected::Colon(name, at), Token::Colon, Some((_, outer))) => {
                Expected::Value(collector.add(outer, &name, at))
            }
            (Expected::Value(key), Token::OpenBrace, _) => {
                open.push((true, key));
                Expected::Key
            }
            (Expected::Value(key), Token::OpenBracket, _) => {
                open.push((false, key));
                Expected::Value(key)
            }
            (Expected::Value(_), Token::String(_) | Token::Number(_) | Token::Boolean(_) | Token::Null, _) => {
                Expected::Comma
            }
            (Expected::Comma, Token::Comma, Some((true, _))) => Expected::Key,
            (Expected::Comma, Token::Comma, Some((false, key))) => Expected::Value(key),
            (Expected::Key | Expected::Comma, Token::CloseBrace, Some((true, _)))
            | (Expected::Value(_) | Expected::Comma, Token::CloseBracket, Some((false, _))) => {
                open.pop();
                Expected::Comma
            }
            _ => return stop,
        };
    }
}
