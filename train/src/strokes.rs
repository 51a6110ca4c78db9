//! Generated diagrams as the strokes that a hand would make, in order.

use std::io::{self, Write};

use crate::scene::{Mark, Scene};
use crate::sources::{Outcome, Sources};
use crate::writer::Writer;
use crate::{Stream, circuit, linkage, vibration};

pub fn write(stream: &Stream) -> Outcome<()> {
    let sources = Sources::load(&stream.data, &stream.fonts)?;
    fastrand::seed(stream.seed);
    let scenes = std::iter::repeat_with(|| Scene::new(&sources, Writer::random(&sources)));
    let domains: [fn(&mut Scene); 3] = [vibration::draw, linkage::draw, circuit::draw];
    let by_hand = scenes.filter(|scene| !scene.is_print()).take(stream.count.unwrap_or(usize::MAX));
    for (mut scene, draw) in by_hand.zip(domains.into_iter().cycle()) {
        draw(&mut scene);
        scene.write_captions();
        let lines = scene.marks.iter().filter_map(|mark| match mark {
            Mark::Line { path, .. } => Some(path.iter().map(|point| (point.x as f32, point.y as f32)).unzip()),
            Mark::Fill { .. } | Mark::Stamp { .. } => None,
        });
        let drawing: Vec<(Vec<f32>, Vec<f32>)> = lines.collect();
        writeln!(io::stdout(), "{}", serde_json::json!({ "drawing": drawing }))?;
    }
    Ok(())
}
