//! Recognition from end to end, on drawings by a test hand that shares no code with the training generator.

mod circuit;
mod cli;
mod compare;
mod edit;
mod hand;
mod inputs;
mod labels;
mod limits;
mod linkage;
mod pages;
mod redoing;
mod scribble;
mod settings;
mod synthetic;
mod teach;
mod vibration;

use std::sync::LazyLock;

use chalkwork::{Diagram, Options, Recognizer, Sketch};

static RECOGNIZER: LazyLock<Recognizer> = LazyLock::new(|| Recognizer::new().unwrap());

fn recognize(sketch: &Sketch) -> Diagram {
    RECOGNIZER.recognize(sketch, &Options::default()).unwrap()
}

/// Each element as its letter and its nodes, such as `k g m1`, all sorted.
fn netlist(diagram: &Diagram) -> Vec<String> {
    let line = |element: &chalkwork::Element| {
        let mut nodes = element.nodes.clone();
        nodes.sort();
        format!("{} {}", &element.id[..1], nodes.join(" "))
    };
    let mut lines: Vec<_> = diagram.network.elements.iter().map(line).collect();
    lines.sort();
    lines
}

fn problem_codes(diagram: &Diagram) -> Vec<&str> {
    diagram.problems.iter().map(|problem| problem.code.as_str()).collect()
}
