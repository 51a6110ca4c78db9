//! A recognizer that remembers earlier strokes reads a page as one that has never seen it does.

use chalkwork::{Options, Recognizer, Sketch};
use kurbo::Affine;

use crate::hand::oscillator;

#[test]
fn drawing_erasing_and_undoing_leave_no_trace() {
    let second = oscillator().moved(Affine::translate((150.0, 480.0)) * Affine::scale(0.55));
    let Sketch::Strokes(all) = oscillator().word((40.0, 900.0), 9).and(second).word((600.0, 700.0), 6).sketch() else {
        unreachable!()
    };
    let growing = (all.len() - 12..=all.len()).map(|count| all[..count].to_vec());
    let erased = [3, all.len() / 2, all.len() - 4].map(|gone| [&all[..gone], &all[gone + 1..]].concat());
    let remembering = Recognizer::new().unwrap();
    for strokes in growing.chain(erased).chain([all.clone()]) {
        let sketch = Sketch::Strokes(strokes);
        let read = |recognizer: &Recognizer| recognizer.read(&sketch, &Options::default()).unwrap();
        let (found, wanted) = (read(&remembering), read(&Recognizer::new().unwrap()));
        assert!(found.looks.iter().map(|look| &look.view).eq(wanted.looks.iter().map(|look| &look.view)));
        assert!(found.lines.iter().map(|line| line.bounds).eq(wanted.lines.iter().map(|line| line.bounds)));
        let (found, wanted) = (found.into_diagram(), wanted.into_diagram());
        assert!(!wanted.network.elements.is_empty());
        assert_eq!(found.network, wanted.network);
        for (found, wanted) in found.symbols.iter().zip(&wanted.symbols) {
            assert!((found.score - wanted.score).abs() < 1e-3, "{found:?} and {wanted:?}");
        }
    }
}
