//! Crops of real figures of which only the category is known. The trainer labels their cells by self-training.

use std::path::Path;

use chalkwork::detect::CELL;
use chalkwork::ink::{Frame, Scan};
use kurbo::{Point, Rect};
use serde::Deserialize;

use crate::dice::{between, jitter, noise, pick};
use crate::partial_labels::PartialLabel;
use crate::sample::{SIDE, Sample};
use crate::sources::{Outcome, Sources, rows};

/// The median pixel count of a whole figure in a crop: between a coarse pass and the usual second pass.
const FIGURE_PIXELS: f64 = 72_000.0;

#[derive(Deserialize)]
struct FigureRow {
    file: String,
    category: String,
    style: String,
}

struct Figure {
    scan: Scan,
    label: PartialLabel,
}

/// The figures, and an index for each that is repeated by its sampling weight.
pub struct Figures {
    figures: Vec<Figure>,
    weighted_indices: Vec<usize>,
}

impl Figures {
    pub fn load(data_directory: &Path) -> Outcome<Self> {
        let directory = data_directory.join("figures");
        let (mut figures, mut weighted_indices) = (Vec::new(), Vec::new());
        for row in rows::<FigureRow>(&directory.join("figures.jsonl"))? {
            let (label, category_weight) = match row.category.as_str() {
                "vibration" => (PartialLabel::Vibration, 3),
                "linkage" | "truss" => (PartialLabel::Linkage, 2),
                "multibody" => (PartialLabel::Multibody, 1),
                "torsional" => (PartialLabel::Torsional, 1),
                "block-diagram" => (PartialLabel::BlockDiagram, 1),
                "beam" | "free-body" => (PartialLabel::BeamOrFreeBody, 1),
                "circuit" => (PartialLabel::Circuit, 1),
                _ => continue,
            };
            let style_weight = if row.style == "hand" && label != PartialLabel::Circuit { 2 } else { 1 };
            weighted_indices.extend(std::iter::repeat_n(figures.len(), category_weight * style_weight));
            figures.push(Figure { scan: Scan::new(&image::open(directory.join(&row.file))?.into_rgba8()), label });
        }
        Ok(Self { figures, weighted_indices })
    }
}

pub fn sample(sources: &Sources) -> Sample {
    let Figures { figures, weighted_indices } = sources.get_figures();
    let Figure { scan, label } = &figures[*pick(weighted_indices)];
    let extent = scan.extent().unwrap_or(Rect::new(0.0, 0.0, 1.0, 1.0));
    let scale = (FIGURE_PIXELS / extent.area()).sqrt() * noise(0.2).exp();
    let window = kurbo::Size::new(SIDE.into(), SIDE.into()) / scale;
    let centers = Rect::from_center_size(extent.center(), extent.size() - window).abs();
    let center = Point::new(between(centers.x0, centers.x1), between(centers.y0, centers.y1)) + jitter(4.0 / scale);
    let ink = scan.view(&Frame::around(center, scale, SIDE, SIDE));
    Sample { ink, answer: fill_labels(*label) }
}

/// The labels of a crop in which every cell has the same `label`.
pub fn fill_labels(label: PartialLabel) -> Vec<u8> {
    [label.to_byte(), 0, 0].repeat((SIDE / CELL).pow(2) as usize)
}
