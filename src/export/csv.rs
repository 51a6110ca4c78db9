//! Tables of results, with the quoting and line ends of RFC 4180.

use super::text::{comment, number};

pub(crate) struct Table(String);

impl Table {
    /// Each heading should end with its unit, as in `time (s)`.
    ///
    /// The `assumptions` follow the headings in the same row. A comment line would stop pandas, and a column would
    /// shift what a program unpacks; this way the headings and all rows of numbers are the same with or without them.
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>, assumptions: &[String]) -> Self {
        let mut table = Self(String::new());
        let notes = assumptions.iter().map(|assumption| cell(&format!("ASSUMED {assumption}")));
        table.push(headings.into_iter().map(|heading| cell(heading.as_ref())).chain(notes));
        table
    }

    pub fn row(&mut self, numbers: impl IntoIterator<Item = f64>) {
        self.labelled_row(&[], numbers);
    }

    pub fn labelled_row(&mut self, labels: &[&str], numbers: impl IntoIterator<Item = f64>) {
        self.push(labels.iter().map(|label| cell(label)).chain(numbers.into_iter().map(number)));
    }

    pub fn into_bytes(self) -> Vec<u8> {
        // Excel takes a file for UTF-8 only if it is marked, and plain ASCII needs no mark.
        if self.0.is_ascii() { self.0.into() } else { format!("\u{feff}{}", self.0).into() }
    }

    fn push(&mut self, cells: impl Iterator<Item = String>) {
        self.0 += &cells.collect::<Vec<_>>().join(",");
        self.0 += "\r\n";
    }
}

fn cell(text: &str) -> String {
    let text = comment(text);
    // A spreadsheet would run these as a formula.
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = format!("{guard}{}", text.replace('"', "\"\""));
    if text.contains([',', ';', '"']) { format!("\"{text}\"") } else { text }
}

#[cfg(test)]
mod tests {
    #[test]
    fn labels_stay_text() {
        let mut table = super::Table::new(["=cmd()", "a,\"b\"\nc", "Ω"], &[]);
        table.row([-1.5, 2e-7, 0.0]);
        let expected = "\u{feff}'=cmd(),\"a,\"\"b\"\" c\",Ω\r\n-1.5,2e-7,0\r\n";
        assert_eq!(String::from_utf8(table.into_bytes()).unwrap(), expected);
    }
}
