//! A picture as SVG. Its writing stays text, so that it can be edited.

use kurbo::PathEl;

use super::writing::Writing;
use super::{Color, INK, Mark, PAPER, Picture};
use crate::export::text::xml;

impl Picture {
    pub fn svg(&self) -> Vec<u8> {
        let (left, top, width, height) = (self.page.x0, self.page.y0, self.page.width(), self.page.height());
        let (title, ink, paper) = (xml(&self.title), hex(INK), hex(PAPER));
        let marks: String = self.marks.iter().map(mark).collect();
        let writings: String = self.writings.iter().map(text).collect();
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{left} {top} {width} {height}" role="img">
  <title>{title}</title>
  <rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{paper}"/>
  <g stroke="{ink}" stroke-linecap="round" stroke-linejoin="round">
{marks}  </g>
  <g fill="{ink}" font-family="'STIX Two Text', 'Times New Roman', Times, serif" text-anchor="middle">
{writings}  </g>
</svg>
"#
        );
        svg.into()
    }
}

fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn mark(Mark { path, fill, line }: &Mark) -> String {
    let step = |step| match step {
        PathEl::MoveTo(to) => format!("M{:.2} {:.2}", to.x, to.y),
        PathEl::LineTo(to) => format!("L{:.2} {:.2}", to.x, to.y),
        _ => "Z".into(),
    };
    let (data, fill) = (path.iter().map(step).collect::<String>(), fill.map_or("none".into(), hex));
    format!("    <path d=\"{data}\" fill=\"{fill}\" stroke-width=\"{:.1}\"/>\n", line.unwrap_or(0.0))
}

fn text(Writing { runs, anchor, color, .. }: &Writing) -> String {
    let mut dropped = 0.0;
    let spans = runs.iter().filter(|run| !run.text.is_empty()).map(|run| {
        let shift = run.drop - std::mem::replace(&mut dropped, run.drop);
        let style = if run.is_italic { " font-style=\"italic\"" } else { "" };
        format!("<tspan dy=\"{shift:.1}\" font-size=\"{:.1}\"{style}>{}</tspan>", run.size, xml(&run.text))
    });
    let spans: String = spans.collect();
    let fill = if *color == INK { String::new() } else { format!(" fill=\"{}\"", hex(*color)) };
    format!("    <text x=\"{:.2}\" y=\"{:.2}\"{fill} xml:space=\"preserve\">{spans}</text>\n", anchor.x, anchor.y)
}
