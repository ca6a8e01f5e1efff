//! Codes: how a URL or an ID writes a run of numerals. One list of tokens serves to read and to write.

use super::codec::Body;
use crate::prelude::*;

/// The tokens of a run of numerals, and how the run ends. To write, the first token that fits is taken.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    tokens: &'static [Token],
    separators: &'static str,
    end: End,
}

/// One sort of word of a [`Code`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Token {
    /// This text is one numeral.
    Word(&'static str, Numeral),
    /// One of these digits is a number: the first digit stands for the number given.
    Digit(&'static str, usize),
    /// A prefix and so many digits are a number, counted from the last field.
    Digits(&'static str, &'static str, u32, usize),
    /// A decimal number of any length.
    Decimal,
    /// The first of these letters is one blank, the second two, and so on.
    Gaps(&'static str),
    /// One of these letters and then a suffix is the numerals that the function makes of the letter's index.
    Letter(&'static str, &'static str, fn(usize) -> Vec<Numeral>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Exact,
    Cut,
    Padded,
    Sentinel,
}

impl Code {
    /// A code whose tokens stand for just as many numerals as there are places.
    pub const fn new(tokens: &'static [Token]) -> Code {
        Code { tokens, separators: "", end: End::Exact }
    }

    /// The last token may reach past the last place, though none is written so.
    pub const fn cut(self) -> Code {
        Code { end: End::Cut, ..self }
    }

    /// The last token may reach past the last place, and a [letter](Token::Letter) is written as if blanks followed.
    pub const fn padded(self) -> Code {
        Code { end: End::Padded, ..self }
    }

    /// A 1 follows the last place.
    pub const fn with_sentinel(self) -> Code {
        Code { end: End::Sentinel, ..self }
    }

    /// Any of these may stand before a token. The first is written between two decimal numbers.
    pub const fn separated_by(self, separators: &'static str) -> Code {
        Code { separators, ..self }
    }

    /// Reads so many numerals. `what` is a plural that names them, for an error.
    pub fn read(self, body: &mut Body, count: usize, what: &str) -> Result<Vec<Numeral>, ReadError> {
        let extra = usize::from(self.end == End::Sentinel);
        let mut numerals = Vec::with_capacity(count + extra);
        while numerals.len() < count + extra && !body.rest.is_empty() {
            let text = body.rest.trim_start_matches(|letter| self.separators.chars().any(|known| known == letter));
            let rest = self.tokens.iter().find_map(|token| token.read(text, &mut numerals));
            body.rest = rest.ok_or_else(|| body.line.expected(format_args!("more of the {count} {what}"), text))?;
        }
        let may_be_cut = matches!(self.end, End::Cut | End::Padded) && numerals.len() > count;
        let lacks_sentinel = self.end == End::Sentinel && numerals.pop() != Some(Numeral::Is(1));
        if (numerals.len() != count && !may_be_cut) || lacks_sentinel {
            return Err(body.line.error(format_args!("expected {count} {what}, found {}", numerals.len())));
        }
        numerals.truncate(count);
        Ok(numerals)
    }

    /// As [`read`](Code::read), from all of a text that stands in for a part of the body.
    pub(crate) fn read_all(self, body: &Body, text: &str, count: usize, what: &str) -> Result<Vec<Numeral>, ReadError> {
        let mut part = Body { rest: text, ..*body };
        let numerals = self.read(&mut part, count, what)?;
        if part.rest.is_empty() {
            Ok(numerals)
        } else {
            Err(body.line.error(format_args!("expected {count} {what}, found more")))
        }
    }

    /// Writes numerals, or names one that it has no token for.
    pub fn write(self, numerals: &[Numeral], what: &str) -> Result<String, String> {
        let numerals = [numerals, if self.end == End::Sentinel { &[Numeral::Is(1)] } else { &[] }].concat();
        let (mut text, mut done) = (String::new(), 0);
        while let Some(&next) = numerals.get(done) {
            let written = self.tokens.iter().find_map(|token| Some((token, token.write(&numerals[done..], self.end)?)));
            let (token, (word, length)) = written.ok_or_else(|| match next {
                Numeral::Blank => format!("a blank among the {what}"),
                Numeral::Hidden => format!("a hidden number among the {what}"),
                Numeral::Is(number) => format!("the number {number} among the {what}"),
            })?;
            if matches!(token, Token::Decimal) && text.ends_with(|letter: char| letter.is_ascii_digit()) {
                text.extend(self.separators.chars().next());
            }
            text += &word;
            done += length;
        }
        Ok(text)
    }
}

/// The index among `letters` of the first letter of a text, and the rest of the text.
fn first_of<'a>(letters: &str, text: &'a str) -> Option<(usize, &'a str)> {
    let first = text.bytes().next()?;
    Some((letters.bytes().position(|letter| letter == first)?, text.get(1..)?))
}

/// As `strip_prefix`. The prefixes are empty or one letter, and for those its call of `memcmp` is slow.
fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    text.get(prefix.len()..).filter(|_| prefix.bytes().zip(text.bytes()).all(|(a, b)| a == b))
}

impl Token {
    /// If the text begins with this token, adds its numerals and returns the rest.
    fn read<'a>(self, text: &'a str, numerals: &mut Vec<Numeral>) -> Option<&'a str> {
        match self {
            Token::Word(word, numeral) => after(word, text).inspect(|_| numerals.push(numeral)),
            Token::Digit(digits, first) => Token::Digits("", digits, 1, first).read(text, numerals),
            Token::Digits(prefix, digits, width, first) => {
                let (mut number, mut rest) = (0, after(prefix, text)?);
                for _ in 0..width {
                    let (digit, later) = first_of(digits, rest)?;
                    (number, rest) = (number * digits.len() + digit, later);
                }
                numerals.push(Numeral::Is(first + number));
                Some(rest)
            }
            Token::Decimal => {
                let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
                numerals.push(Numeral::Is(text[..text.len() - rest.len()].parse().ok()?));
                Some(rest)
            }
            Token::Gaps(letters) => {
                let (index, rest) = first_of(letters, text)?;
                numerals.resize(numerals.len() + index + 1, Numeral::Blank);
                Some(rest)
            }
            Token::Letter(letters, suffix, means) => {
                let (index, rest) = first_of(letters, text)?;
                after(suffix, rest).inspect(|_| numerals.extend(means(index)))
            }
        }
    }

    /// The word of this token that stands for the most of the first numerals, and for how many.
    fn write(self, numerals: &[Numeral], end: End) -> Option<(String, usize)> {
        match self {
            Token::Word(word, numeral) => (numerals[0] == numeral).then(|| (word.into(), 1)),
            Token::Digit(digits, first) => Token::Digits("", digits, 1, first).write(numerals, end),
            Token::Digits(prefix, digits, width, first) => {
                let radix = digits.len();
                let number = numerals[0].number()?.checked_sub(first).filter(|&number| number < radix.pow(width))?;
                let word =
                    (0..width).rev().map(|place| char::from(digits.as_bytes()[number / radix.pow(place) % radix]));
                Some((prefix.chars().chain(word).collect(), 1))
            }
            Token::Decimal => Some((numerals[0].number()?.to_string(), 1)),
            Token::Gaps(letters) => {
                let length =
                    numerals.iter().take(letters.len()).take_while(|&&numeral| numeral == Numeral::Blank).count();
                Some((letters.get(length.checked_sub(1)?..length)?.into(), length))
            }
            Token::Letter(letters, suffix, means) => {
                let upcoming = |at| numerals.get(at).copied().or((end == End::Padded).then_some(Numeral::Blank));
                let fits =
                    |meant: &[Numeral]| meant.iter().enumerate().all(|(at, &numeral)| upcoming(at) == Some(numeral));
                let words = letters.char_indices().map(|(index, letter)| (letter, means(index)));
                let (letter, meant) = words.filter(|(_, meant)| fits(meant)).max_by_key(|(_, meant)| meant.len())?;
                Some((format!("{letter}{suffix}"), meant.len()))
            }
        }
    }
}
