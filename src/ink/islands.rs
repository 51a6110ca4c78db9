//! Parts a page of strokes where it is blank, so that a far-off note does not shrink a drawing.

use kurbo::Rect;

use crate::sorting::SortByNumber;

/// Cuts are tried this many levels deep, across and down in turn: enough for columns of rows of columns.
const DEPTH: u32 = 6;

/// The boxes around groups of `boxes` with more than `gap` between them, the fullest first.
pub fn islands(boxes: Vec<Rect>, gap: f64) -> Vec<Rect> {
    let mut groups = vec![boxes];
    for level in 0..DEPTH {
        let span = |area: &Rect| if level % 2 == 0 { (area.x0, area.x1) } else { (area.y0, area.y1) };
        groups = groups.into_iter().flat_map(|group| cut(group, gap, span)).collect();
    }
    groups.sort_falling(|group| group.len() as f64);
    groups.into_iter().filter_map(|group| group.into_iter().reduce(|a, b| a.union(b))).collect()
}

fn cut(mut boxes: Vec<Rect>, gap: f64, span: impl Fn(&Rect) -> (f64, f64)) -> Vec<Vec<Rect>> {
    boxes.sort_rising(|it| span(it).0);
    let mut reach = f64::MIN;
    let groups = boxes.chunk_by(|before, next| {
        reach = reach.max(span(before).1);
        span(next).0 <= reach + gap
    });
    groups.map(<[Rect]>::to_vec).collect()
}
