//! Writes strokes in the form that Office does, which most readers are tested against.

use super::PIXELS_PER_CM;
use crate::board::{Board, InkColor, InkStroke};
use crate::export::text::xml;

const STEPS_PER_CM: f64 = 1000.0;

pub(in crate::board) fn write(board: &Board) -> String {
    let mut brushes = std::collections::BTreeMap::new();
    let mut traces = String::new();
    for stroke in &board.strokes {
        let next = brushes.len();
        let brush = brushes.entry(properties(stroke)).or_insert(next);
        let steps = |pixels: f64| (pixels / PIXELS_PER_CM * STEPS_PER_CM).round() as i64;
        let points: Vec<_> = stroke.points.iter().map(|it| format!("{} {}", steps(it.x), steps(it.y))).collect();
        traces += &format!("  <trace contextRef=\"#page\" brushRef=\"#pen{brush}\">{}</trace>\n", points.join(", "));
    }
    let brush = |(properties, number)| format!("    <brush xml:id=\"pen{number}\">\n{properties}    </brush>\n");
    let brushes: String = brushes.into_iter().map(brush).collect();
    let title =
        board.title.as_deref().map(|it| format!("  <annotation type=\"description\">{}</annotation>\n", xml(it)));
    let title = title.unwrap_or_default();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<ink xmlns="http://www.w3.org/2003/InkML">
{title}  <definitions>
    <context xml:id="page">
      <inkSource xml:id="chalkwork">
        <traceFormat>
          <channel name="X" type="integer" units="cm"/>
          <channel name="Y" type="integer" units="cm"/>
        </traceFormat>
        <channelProperties>
          <channelProperty channel="X" name="resolution" value="{STEPS_PER_CM}" units="1/cm"/>
          <channelProperty channel="Y" name="resolution" value="{STEPS_PER_CM}" units="1/cm"/>
        </channelProperties>
      </inkSource>
    </context>
{brushes}  </definitions>
{traces}</ink>
"#
    )
}

fn properties(stroke: &InkStroke) -> String {
    let width = stroke.width / PIXELS_PER_CM;
    let color = match stroke.color {
        InkColor::Plain => "#000000",
        InkColor::Blue => "#1D56C4",
        InkColor::Red => "#C9302C",
        InkColor::Green => "#1A7A3A",
    };
    format!(
        r#"      <brushProperty name="width" value="{width:.5}" units="cm"/>
      <brushProperty name="height" value="{width:.5}" units="cm"/>
      <brushProperty name="color" value="{color}"/>
"#
    )
}
