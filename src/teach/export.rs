//! A taught diagram's network as Graphviz or Mermaid.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{LinkKind, TaughtDiagram};
use crate::export::text::comment;
use crate::{Error, Result};

/// A language for graphs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum GraphFormat {
    /// Graphviz's DOT.
    Graphviz,
    /// A Mermaid flowchart.
    Mermaid,
}

/// Names are made here, so that an id never needs escaping or meets a keyword.
enum Statement<'a> {
    Node(String, &'a str),
    /// Where a line branches.
    Junction(String),
    Edge(String, String, LinkKind),
}

impl TaughtDiagram {
    /// Each symbol is a node with its kind as the label. A line that branches does so at a small dot.
    pub fn to_graph(&self, format: GraphFormat) -> Result<String> {
        let is_wide = self
            .symbols
            .iter()
            .map(|it| it.bounds)
            .reduce(|a, b| a.union(b))
            .is_some_and(|it| it.width() > it.height());
        let direction = if is_wide { "LR" } else { "TB" };
        let statements = self.statements()?.into_iter();
        Ok(match format {
            GraphFormat::Graphviz => {
                let body: String = statements.map(|it| format!("  {};\n", graphviz(it))).collect();
                format!("digraph {} {{\n  rankdir={direction};\n  node [shape=box];\n{body}}}\n", quoted(&self.domain))
            }
            GraphFormat::Mermaid => {
                format!(
                    "flowchart {direction}\n{}",
                    statements.map(|it| format!("  {}\n", mermaid(it))).collect::<String>()
                )
            }
        })
    }

    fn statements(&self) -> Result<Vec<Statement<'_>>> {
        let (nodes, links) = (&self.network.nodes, &self.network.elements);
        let names: HashMap<&String, String> =
            nodes.iter().zip(1..).map(|(node, n)| (&node.id, format!("s{n}"))).collect();
        let mut statements: Vec<_> =
            nodes.iter().map(|node| Statement::Node(names[&node.id].clone(), &node.kind)).collect();
        for (link, number) in links.iter().zip(1..) {
            let fault = |what: &str| Error::InvalidArgument(format!("\"{}\" {what}", link.id));
            let ends: Option<Vec<&String>> = link.nodes.iter().map(|id| names.get(id)).collect();
            match (&ends.ok_or_else(|| fault("joins a node that is not in the network"))?[..], link.kind) {
                (&[from, to], kind) => statements.push(Statement::Edge(from.clone(), to.clone(), kind)),
                (ends @ [_, _, ..], LinkKind::Line) => {
                    let junction = format!("j{number}");
                    statements.push(Statement::Junction(junction.clone()));
                    // The first in reading order comes before the junction, so that the layout runs as the drawing does.
                    statements.push(Statement::Edge(ends[0].clone(), junction.clone(), link.kind));
                    statements
                        .extend(ends[1..].iter().map(|&end| Statement::Edge(junction.clone(), end.clone(), link.kind)));
                }
                _ => return Err(fault("needs two nodes")),
            }
        }
        Ok(statements)
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", comment(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

fn graphviz(statement: Statement) -> String {
    match statement {
        Statement::Node(name, kind) => format!("{name} [label={}]", quoted(kind)),
        Statement::Junction(name) => format!("{name} [shape=point]"),
        Statement::Edge(from, to, LinkKind::Arrow) => format!("{from} -> {to}"),
        Statement::Edge(from, to, LinkKind::Line) => format!("{from} -> {to} [dir=none]"),
    }
}

fn mermaid(statement: Statement) -> String {
    // Mermaid reads HTML, Markdown and its own directives within a label, so every sign is written as its number.
    let escaped = |it: char| if it.is_ascii_punctuation() { format!("#{};", it as u32) } else { it.into() };
    match statement {
        Statement::Node(name, kind) => {
            format!("{name}[\"{}\"]", comment(kind).chars().map(escaped).collect::<String>())
        }
        Statement::Junction(name) => format!("{name}((\" \"))"),
        Statement::Edge(from, to, LinkKind::Arrow) => format!("{from} --> {to}"),
        Statement::Edge(from, to, LinkKind::Line) => format!("{from} --- {to}"),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn diagram(kind: &str, line: &[&str]) -> TaughtDiagram {
        let nodes = json!([{"id": "end", "kind": kind}, {"id": "b", "kind": "or"}, {"id": "c", "kind": "or"}]);
        let elements =
            json!([{"id": "x", "kind": "arrow", "nodes": ["b", "end"]}, {"id": "y", "kind": "line", "nodes": line}]);
        serde_json::from_value(json!({"domain": "gates", "network": {"nodes": nodes, "elements": elements}})).unwrap()
    }

    #[test]
    fn arrows_keep_their_direction_and_a_branching_line_gets_a_junction() {
        let diagram = diagram("and", &["end", "b", "c"]);
        let expected = "flowchart TB\n  s1[\"and\"]\n  s2[\"or\"]\n  s3[\"or\"]\n  s2 --> s1\n  j2((\" \"))\n  s1 --- j2\n  j2 --- s2\n  j2 --- s3\n";
        assert_eq!(diagram.to_graph(GraphFormat::Mermaid).unwrap(), expected);
        let dot = diagram.to_graph(GraphFormat::Graphviz).unwrap();
        assert!(dot.contains("  s2 -> s1;\n  j2 [shape=point];\n  s1 -> j2 [dir=none];\n"), "{dot}");
    }

    #[test]
    fn names_stay_text() {
        let diagram = diagram("\"]\n<b>\\", &["b", "c"]);
        assert!(diagram.to_graph(GraphFormat::Mermaid).unwrap().contains("s1[\"#34;#93; #60;b#62;#92;\"]\n"));
        assert!(diagram.to_graph(GraphFormat::Graphviz).unwrap().contains(r#"s1 [label="\"] <b>\\"];"#));
    }

    #[test]
    fn a_link_to_nowhere_is_refused() {
        for line in [&["b", "gone"][..], &["b"]] {
            assert_eq!(diagram("and", line).to_graph(GraphFormat::Graphviz).unwrap_err().code(), "invalid-argument");
        }
    }
}
