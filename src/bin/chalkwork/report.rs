//! What is printed for each file.

use std::path::Path;

use chalkwork::{Diagram, Result};
use serde::Serialize;
use serde_json::json;

/// One line, whether or not the file was read, so that lines match files.
pub fn json(file: &Path, result: &Result<impl Serialize>) -> String {
    let mut line = match result {
        Ok(found) => json!(found),
        Err(error) => json!({ "error": { "code": error.code(), "message": error.to_string() } }),
    };
    line["file"] = json!(file.to_string_lossy());
    format!("{line}\n")
}

/// The elements and the problems, a line each.
pub fn text(file: &Path, result: &Result<Diagram>) -> String {
    let Ok(diagram) = result else { return String::new() };
    let rows = diagram.network.elements.iter().map(|element| {
        let kind = json!(element.kind).as_str().unwrap_or_default().to_owned();
        (&element.id, kind, element.nodes.join(" - "))
    });
    let id_width = rows.clone().map(|(id, ..)| id.chars().count()).max().unwrap_or(0);
    let kind_width = rows.clone().map(|(_, kind, _)| kind.len()).max().unwrap_or(0);
    let elements = rows.map(|(id, kind, nodes)| format!("  {id:id_width$}  {kind:kind_width$}  {nodes}\n"));
    let problems = diagram.problems.iter().map(|problem| format!("  ! {}\n", problem.message));
    format!("{}\n{}", file.display(), elements.chain(problems).collect::<String>())
}
