//! Tells the separate objects on a page apart, by the space between their strokes.

use kurbo::Rect;

use crate::sketch::bounds;
use crate::{Error, Result, Stroke};

/// The most strokes on a page. Grouping compares each with every object so far.
const MAX_STROKES: usize = 20_000;
/// The widest gap inside one object, as a share of the size of the two parts.
const GAP: f64 = 0.3;
/// A part counts as at least this share of the size of its neighbour, so that a dot can belong to a large thing.
const SMALLEST: f64 = 0.3;

/// The numbers of the strokes of each object, in the order that the objects were begun. Empty strokes are in none.
pub fn group_strokes(strokes: &[Stroke]) -> Result<Vec<Vec<usize>>> {
    if strokes.len() > MAX_STROKES {
        return Err(Error::TooLarge(format!("the page has {} strokes; the limit is {MAX_STROKES}", strokes.len())));
    }
    let mut objects: Vec<(Rect, Vec<usize>)> = Vec::new();
    for (number, stroke) in strokes.iter().enumerate() {
        let Some(mut area) = bounds(stroke.iter().copied()) else { continue };
        let mut members = vec![number];
        while let Some(near) = objects.iter().position(|(other, _)| belong_together(area, *other)) {
            let (other, mut others) = objects.swap_remove(near);
            others.append(&mut members);
            (area, members) = (area.union(other), others);
        }
        objects.push((area, members));
    }
    let mut groups: Vec<Vec<usize>> = objects.into_iter().map(|(_, members)| members).collect();
    groups.iter_mut().for_each(|members| members.sort_unstable());
    groups.sort_unstable();
    Ok(groups)
}

fn belong_together(a: Rect, b: Rect) -> bool {
    let both = a.union(b);
    let across = (both.width() - a.width() - b.width()).max(0.0);
    let down = (both.height() - a.height() - b.height()).max(0.0);
    let (size_a, size_b) = (a.size().max_side(), b.size().max_side());
    let larger = size_a.max(size_b);
    across * across + down * down <= GAP * GAP * larger * size_a.min(size_b).max(SMALLEST * larger)
}

#[cfg(test)]
mod tests {
    use kurbo::Affine;

    use super::*;
    use crate::shapes::drawings::{face, house, moved};

    #[test]
    fn objects_drawn_in_turns_stay_apart_at_any_scale() {
        for scale in [0.01, 1.0, 500.0] {
            let left = moved(&house(), Affine::scale(scale));
            let right = moved(&face(), Affine::scale(scale) * Affine::translate((150.0, 0.0)));
            let page = [&left[..1], &right[..2], &left[1..], &right[2..], &[Vec::new()]].concat();
            assert_eq!(group_strokes(&page).unwrap(), [vec![0, 3, 4], vec![1, 2, 5, 6]]);
        }
    }
}
