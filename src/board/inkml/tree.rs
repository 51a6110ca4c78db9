//! XML as a tree. Prefixes are dropped, since real files use several namespaces for InkML, or none.
//!
//! It is built from tokens because roxmltree and xmltree recurse, and a deep document would overflow the stack.

use std::borrow::Cow;

use xmlparser::{ElementEnd, Token, Tokenizer};

use super::invalid;
use crate::{Error, Result};

/// Far deeper than any real file, and shallow enough to walk by recursion.
const MAX_DEPTH: usize = 64;
/// Elements and attributes together: twenty for each stroke of the longest lecture.
const MAX_NODES: usize = 2_000_000;

#[derive(Debug, Default)]
pub(super) struct Element<'a> {
    pub name: &'a str,
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
    /// Where it starts, in bytes.
    pub offset: usize,
    attributes: Vec<(&'a str, &'a str)>,
}

impl<'a> Element<'a> {
    /// An element with no name, whose child is the document's root.
    pub fn parse(xml: &'a str) -> Result<Self> {
        let (mut current, mut parents, mut count) = (Self::default(), Vec::new(), 0);
        for token in Tokenizer::from(xml) {
            match token.map_err(invalid)? {
                Token::ElementStart { local, span, .. } => {
                    let child = Self { name: local.as_str(), offset: span.start(), ..Self::default() };
                    parents.push(std::mem::replace(&mut current, child));
                    count += 1;
                }
                Token::Attribute { local, value, .. } => {
                    current.attributes.push((local.as_str(), value.as_str()));
                    count += 1;
                }
                Token::ElementEnd { end: ElementEnd::Close(_, name), .. } if name != current.name => {
                    return Err(invalid(format!("<{}> ends with </{name}>", current.name)));
                }
                Token::ElementEnd { end: ElementEnd::Close(..) | ElementEnd::Empty, .. } => {
                    let child = std::mem::replace(&mut current, parents.pop().unwrap_or_default());
                    current.children.push(child);
                }
                Token::Text { text } => current.append(unescape(text.as_str())),
                Token::Cdata { text, .. } => current.append(text.as_str().into()),
                _ => {}
            }
            if parents.len() > MAX_DEPTH || count > MAX_NODES {
                let limit = format!("InkML may have {MAX_NODES} elements and attributes, nested {MAX_DEPTH} deep");
                return Err(Error::TooLarge(limit));
            }
        }
        if parents.is_empty() { Ok(current) } else { Err(invalid(format!("it is cut short in <{}>", current.name))) }
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|attribute| attribute.0 == name).map(|attribute| attribute.1.trim())
    }

    /// The id in an attribute such as `contextRef="#ctx0"`. Some files leave out the `#`.
    pub fn reference(&self, name: &str) -> Option<&'a str> {
        self.attribute(name).map(|uri| uri.trim_start_matches('#'))
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Itself and all that it holds, in the document's order.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|next| waiting.extend(next.children.iter().rev())))
    }

    fn append(&mut self, text: Cow<'a, str>) {
        if self.text.is_empty() {
            self.text = text;
        } else if self.children.is_empty() {
            self.text.to_mut().push_str(&text);
        }
    }
}

/// Resolves XML's own entities. Those that a document declares are left as they are.
fn unescape(text: &str) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once('&') else { return text.into() };
    let character = |entity: &str| match entity {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => {
            let number = entity.strip_prefix('#')?;
            char::from_u32(number.strip_prefix('x').map_or(number.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?)
        }
    };
    let mut plain = start.to_owned();
    for piece in rest.split('&') {
        let resolved = piece.split_once(';').and_then(|(entity, after)| Some((character(entity)?, after)));
        let (first, after) = resolved.unwrap_or(('&', piece));
        plain.push(first);
        plain.push_str(after);
    }
    plain.into()
}
