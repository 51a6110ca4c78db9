//! Leaves each recognized part out of its diagram, marks it again with one tap, and counts the networks that come back.
//!
//!     cargo run --release --example score_marks -- PICTURE...

use std::collections::BTreeMap;
use std::error::Error;

use chalkwork::compare::compare;
use chalkwork::edit::{Edit, Place};
use chalkwork::ink::Ink;
use chalkwork::{Kind, Options, Recognizer, Sketch};
use kurbo::Vec2;

/// A finger misses the middle of a part by this share of its shorter side.
const MISS: f64 = 0.15;

fn main() -> Result<(), Box<dyn Error>> {
    let recognizer = Recognizer::new()?;
    let mut counts: BTreeMap<String, [u32; 2]> = BTreeMap::new();
    for path in std::env::args().skip(1) {
        let sketch = Sketch::Image(image::open(&path)?.into_rgba8());
        let (reading, ink) = (recognizer.read(&sketch, &Options::default())?, Ink::new(&sketch, None));
        let corrected = |edits: &[Edit]| reading.corrected(&ink, edits).map(|it| it.into_diagram());
        let whole = corrected(&[])?;
        for (number, symbol) in whole.symbols.iter().enumerate() {
            let part = Place::of(symbol);
            if compare(&whole, &corrected(&[Edit::Delete { part }])?)?.matches {
                continue;
            }
            let size = if symbol.kind == Kind::Bar { 0.0 } else { symbol.bounds.size().min_side() };
            let from = part.at + Vec2::from_angle(2.4 * number as f64) * MISS * size;
            let mut edits = vec![Edit::Delete { part }, Edit::Mark { kind: part.kind, from, to: None, domain: None }];
            // No tap tells a direction, so the app asks for it.
            let axis = symbol.axis.filter(|_| whole.domain == chalkwork::Domain::Circuit);
            edits.extend(axis.map(|axis| Edit::Flip { part, towards: axis[1] }));
            let is_back = compare(&whole, &corrected(&edits)?)?.matches;
            if !is_back {
                println!("{path}: {} at {:.0}", symbol.id, from);
            }
            for key in [format!("{:?}", whole.domain), format!("{:?} {:?}", whole.domain, part.kind)] {
                let [back, all] = counts.entry(key).or_default();
                (*back, *all) = (*back + u32::from(is_back), *all + 1);
            }
        }
    }
    counts.iter().for_each(|(kind, [back, all])| println!("{kind}: {back} of {all} come back"));
    Ok(())
}
